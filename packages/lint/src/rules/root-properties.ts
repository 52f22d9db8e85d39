import { error, type Rule } from "../rule.js";

export const rootProperties: Rule = {
  id: "root-properties",
  *inspect({ input: [root], limits }) {
    if (limits.needsRootProperties && root?.schema.type === "object" && !("properties" in root.schema)) {
      yield error(root.path, `${limits.label} refuses an input schema without "properties". Add "properties": {}.`);
    }
  },
};
