import { type Rule, warning } from "../rule.js";
import { wordsOf } from "../words.js";

const SNAKE_CASE = /^[a-z][a-z\d]*(_[a-z\d]+)*$/;

export const snakeCase: Rule = {
  id: "snake-case",
  *inspect({ contract: { name } }) {
    if (SNAKE_CASE.test(name)) return;
    const suggested = wordsOf(name).join("_");
    yield warning(
      "/name",
      `The name is not snake_case. Use one such as ${SNAKE_CASE.test(suggested) ? suggested : "lookup_order"}.`,
    );
  },
};
