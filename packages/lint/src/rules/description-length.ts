import { type Rule, warning } from "../rule.js";
import { sentencesOf } from "../words.js";

const MAX_SENTENCES = 3;
/** OpenAI has lifted this limit (run-llama/llama_index#18784), which endpoints that copy its API may still have. */
const PORTABLE_LENGTH = 1024;

export const descriptionLength: Rule = {
  id: "description-length",
  *inspect({ contract: { description } }) {
    const count = sentencesOf(description).length;
    if (count === 0)
      yield warning("/description", "There is no description. Say what the tool does and when to call it.");
    if (count > MAX_SENTENCES) {
      yield warning(
        "/description",
        `It has ${count} sentences. Keep to ${MAX_SENTENCES}, and move details to the parameters.`,
      );
    }
    if (description.length > PORTABLE_LENGTH) {
      yield warning(
        "/description",
        `Some endpoints refuse a description of over ${PORTABLE_LENGTH} characters. Shorten it.`,
      );
    }
  },
};
