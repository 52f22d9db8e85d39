import { expect, test } from "vitest";
import { SchemaError, sample } from "../src/index.js";
import { objectOf, validSample } from "./support/judge.js";

const string = { type: "string" };
const integer = { type: "integer" };
const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

test.each(
  Object.entries({
    "a price": { type: "number", multipleOf: 0.01, exclusiveMinimum: 0, maximum: 999.99 },
    "a password": { ...string, pattern: "^(?=.*[A-Z])(?=.*\\d)(?!.*\\s).+$", minLength: 12, maxLength: 16 },
    "a back-reference": { ...string, pattern: "^(\\w{2,5})-\\1\\b$" },
    "a script": { ...string, pattern: "^\\p{Script=Greek}+$", minLength: 40 },
    "two patterns": { allOf: [{ ...string, pattern: "^id_" }, { pattern: "[0-9]{4}$" }] },
    "an anchor": { $defs: { a: { $anchor: "word", ...string } }, type: "array", items: { $ref: "#word" } },
    "an old tuple": { $schema: DRAFT_7, type: "array", items: [string, integer], additionalItems: false },
    "distinct items": {
      type: "array",
      items: { ...integer, minimum: 1, maximum: 12 },
      uniqueItems: true,
      minItems: 12,
    },
    "a counted item": { type: "array", items: integer, contains: { const: 7 }, minContains: 2, maxContains: 3 },
    "a condition": {
      ...objectOf({ kind: { enum: ["a", "b"] } }),
      if: objectOf({ kind: { const: "a" } }),
      else: objectOf({ n: integer }),
    },
    "overlapping branches": {
      oneOf: [
        { ...integer, multipleOf: 3 },
        { ...integer, multipleOf: 5 },
      ],
    },
    "an exclusion": { ...string, not: { pattern: "[aeiou]" }, minLength: 2 },
    "named keys": {
      type: "object",
      propertyNames: { pattern: "^x-[a-z]+$" },
      patternProperties: { "^x-": integer },
      minProperties: 2,
    },
    "a closed mixture": {
      allOf: [objectOf({ a: string }), objectOf({ b: integer }, [])],
      unevaluatedProperties: false,
    },
    "a dependency": { ...objectOf({ card: string, cvc: integer }, []), dependentRequired: { card: ["cvc"] } },
    "unknown words": { ...string, format: "shoe-size", "x-widget": { minimum: "no" } },
  }),
)("%s gives valid and varied values", (_, schema) => {
  expect(new Set(validSample(schema).map((value) => JSON.stringify(value))).size).toBeGreaterThan(50);
});

test("OpenAPI's nullable adds null", () => {
  expect(validSample({ ...string, nullable: true })).toContain(null);
});

test("a property named __proto__ is a property", () => {
  const schema = JSON.parse(
    '{"type":"object","properties":{"__proto__":{"const":1}},"required":["__proto__"],"additionalProperties":false}',
  );
  expect(JSON.stringify(sample(schema, { count: 1 }))).toBe('[{"__proto__":1}]');
});

const deep = (depth) => (depth === 0 ? string : objectOf({ a: deep(depth - 1) }));

test.each([
  ["crossed bounds", { ...integer, minimum: 5, maximum: 4 }, /unsatisfiable/],
  ["no whole number", { ...integer, exclusiveMinimum: 1, exclusiveMaximum: 2 }, /unsatisfiable/],
  [
    "too few distinct items",
    { type: "array", items: { type: "boolean" }, uniqueItems: true, minItems: 3 },
    /unsatisfiable/,
  ],
  ["a pattern that is too short", { ...string, pattern: "^a{3}$", minLength: 4 }, /unsatisfiable/],
  ["a network reference", { $ref: "https://example.test/schema.json" }, /example\.test/],
  ["a broken pattern", { ...string, pattern: "(" }, /pattern|expression/],
  ["a huge text", { ...string, minLength: 2 ** 30 }, /limit|more than/],
  ["a huge list", { type: "array", minItems: 2 ** 30 }, /limit|more than/],
  ["deep nesting", deep(1000), /limit|deep/],
])("%s is refused, with its path", (_, schema, reason) => {
  const attempt = () => sample(objectOf({ x: schema }));
  expect(attempt).toThrow(SchemaError);
  expect(attempt).toThrow("#/properties/x");
  expect(attempt).toThrow(reason);
});

test("recursion without end is refused", () => {
  expect(() => sample(objectOf({ next: { $ref: "#" } }))).toThrow(/unsatisfiable/);
});

test("an impossible optional field is left out", () => {
  expect(validSample(objectOf({ x: false }, [])).filter((value) => "x" in value)).toEqual([]);
});
