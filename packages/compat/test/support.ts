import { diffContracts } from "../src/index.js";

export const object = (properties, more = {}) => ({ type: "object", properties, ...more });
export const tool = (fields = {}) => ({
  name: "book",
  description: "Books seats.",
  effect: "write" as const,
  inputSchema: object({}),
  ...fields,
});

export const diffSchemas = (side: "input" | "output", before, after) =>
  diffContracts([tool({ [`${side}Schema`]: before })], [tool({ [`${side}Schema`]: after })]);
