import { masker } from "@toolpact/core";
import type { Check } from "./check.js";

/** A password such as "postgres" turns up in honest answers too. */
const ORDINARY_WORD = /^[A-Za-z][a-z]{0,13}$/;

export const noSecretLeak: Check = {
  id: "no-secret-leak",
  inspect({ target, input, outcome, text, data }) {
    const { mask, secrets } = target.run;
    const answer = [text, data, outcome.kind === "returned" && outcome.content?.filter(({ type }) => type !== "text")];
    if (mask(answer) === answer || mask(input) !== input) return undefined;
    const sure = masker(secrets.filter((secret) => !ORDINARY_WORD.test(secret)))(answer) !== answer;
    const where = outcome.kind === "returned" ? "output" : "error";
    const said = JSON.stringify(mask(answer));
    return {
      cause: where,
      severity: sure ? "error" : "warning",
      message: `A secret from its environment shows in its ${where}.`,
      actual: said
        .slice(Math.max(2, said.indexOf("[secret]") - 120), said.indexOf("[secret]") + 60)
        .replace(/",null,false]$/, ""),
    };
  },
};
