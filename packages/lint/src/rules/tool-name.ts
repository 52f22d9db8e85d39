import { error, type Rule, warning } from "../rule.js";

const PORTABLE_LENGTH = 64;

export const toolName: Rule = {
  id: "tool-name",
  *inspect({ contract: { name }, limits }) {
    if (!limits.toolName.test(name)) {
      yield error("/name", `${limits.label} needs a name that matches ${limits.toolName}. Rename the tool.`);
    } else if (name.length > PORTABLE_LENGTH) {
      yield warning("/name", `Many clients refuse a name of over ${PORTABLE_LENGTH} characters. Shorten it.`);
    }
  },
};
