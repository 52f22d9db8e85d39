import { expect, test } from "vitest";
import { jsonSchema, SchemaError } from "../src/index.js";

const written = {
  type: "object",
  properties: {
    id: { type: "string" },
    limit: { type: "integer", default: 10 },
    broken: { type: "integer", default: null },
    lines: { type: "array", items: { type: "object", properties: { tags: { type: "array", default: [] } } } },
  },
  required: ["id"],
} as const;
const standard = jsonSchema(written)["~standard"];

test("gives a copy with each valid default filled in, at any depth", () => {
  const input = { id: "a", lines: [{}] };
  expect(standard.validate(input)).toEqual({ value: { id: "a", limit: 10, lines: [{ tags: [] }] } });
  expect(input).toEqual({ id: "a", lines: [{}] });
});

test("a caller who changes a default changes only their copy", () => {
  standard.validate({ id: "a", lines: [{}] }).value.lines[0].tags.push("mine");
  expect(standard.validate({ id: "a", lines: [{}] }).value.lines).toEqual([{ tags: [] }]);
});

test("lists issues with paths of names and indexes", () => {
  expect(standard.validate({ id: "a", lines: [{ tags: 1 }] })).toEqual({
    issues: [{ path: ["lines", 0, "tags"], message: "must be array, not number" }],
  });
});

test("publishes the schema as it was written", () => {
  expect(standard.jsonSchema.input({ target: "draft-2020-12" })).toEqual(written);
  expect(standard.jsonSchema.output({ target: "draft-2020-12" })).toEqual(written);
});

test("a property named __proto__ stays a property", () => {
  const { value } = standard.validate(JSON.parse('{"id":"a","__proto__":{"admin":true}}'));
  expect(Object.keys(value)).toContain("__proto__");
  expect(value.admin).toBeUndefined();
});

test("refuses a malformed schema when it is wrapped", () => {
  expect(() => jsonSchema({ type: "text" })).toThrow(SchemaError);
});
