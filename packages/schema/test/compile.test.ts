import { describe, expect, test } from "vitest";
import { accepts, compile, normalise, SchemaError } from "../src/internal.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";
const integer = { type: "integer" };

describe("the validator and the normal form agree on", () => {
  test.each([
    ["a draft-07 tuple", { $schema: DRAFT_7, items: [integer], additionalItems: false }, [[1]], [["a"], [1, 2]]],
    ["a 2020-12 tuple", { $schema: DRAFT_2020, prefixItems: [integer], items: false }, [[1]], [["a"], [1, 2]]],
    ["a keyword that the draft lacks", { $schema: DRAFT_7, type: "array", prefixItems: [integer] }, [["a"]], [1]],
    ["draft 4's exclusive bound", { minimum: 1, exclusiveMinimum: true }, [1.5], [1]],
    [
      "both kinds of dependencies",
      { dependencies: { a: ["b"], c: { required: ["d"] } } },
      [{ a: 1, b: 1 }],
      [{ a: 1 }, { c: 1 }],
    ],
    ["nullable beside a type", { type: "string", nullable: true }, [null, "a"], [1]],
    ["nullable beside a reference", { $ref: "#/$defs/n", nullable: true, $defs: { n: integer } }, [null, 1], ["a"]],
    ["a reference by $anchor", { $ref: "#n", $defs: { n: { $anchor: "n", ...integer } } }, [1], ["a"]],
    [
      "a reference by $id",
      { $id: "https://example.test/a", $ref: "b", $defs: { n: { $id: "b", ...integer } } },
      [1],
      ["a"],
    ],
    ["an escaped pointer", { $ref: "#/$defs/a~1b%20c", $defs: { "a/b c": integer } }, [1], ["a"]],
    [
      "$recursiveRef",
      { $schema: DRAFT_2019, $recursiveAnchor: true, type: "array", items: { $recursiveRef: "#" } },
      [[[]]],
      [[1]],
    ],
    ["a decimal multipleOf", { multipleOf: 0.01 }, [19.99, 0.07], [0.001]],
    ["length in code points", { maxLength: 1 }, ["😀"], ["ab"]],
    ["a pattern that Unicode mode refuses", { pattern: "^a\\-\\_$" }, ["a-_"], ["a"]],
    ["unknown keywords and formats", { type: "string", format: "colour", shade: 1 }, ["any"], [1]],
    ["an empty enum", { properties: { a: { enum: [] } } }, [{}], [{ a: 1 }]],
    ["a name on Object.prototype", { required: ["constructor"] }, [{ constructor: 1 }], [{}]],
    [
      "a property named __proto__",
      JSON.parse('{"properties":{"__proto__":{"type":"integer"}},"required":["__proto__"]}'),
      [JSON.parse('{"__proto__":1}')],
      [{}, JSON.parse('{"__proto__":"a"}')],
    ],
    [
      "unevaluatedProperties",
      { anyOf: [{ properties: { a: integer } }, { properties: { b: integer } }], unevaluatedProperties: false },
      [{ a: 1, b: 1 }, { b: 1 }],
      [{ a: "a", b: 1 }, { c: 1 }],
    ],
    ["unevaluatedItems", { allOf: [{ prefixItems: [integer] }], unevaluatedItems: false }, [[1]], [[1, 2]]],
  ])("%s", (_, schema, valid, invalid) => {
    const expected = [...valid.map(() => true), ...invalid.map(() => false)];
    const values = [...valid, ...invalid];
    expect(values.map((value) => compile(schema)(value).length === 0)).toEqual(expected);
    expect(values.map((value) => accepts(normalise(schema), value))).toEqual(expected);
  });
});

describe("an issue", () => {
  const messages = (schema, value) => compile(schema)(value).map(({ path, message }) => `${path} ${message}`.trim());

  test("names the value's place, and the keyword's past any reference", () => {
    const schema = { items: { $ref: "#/$defs/Line" }, $defs: { Line: { properties: { n: { minimum: 1 } } } } };
    expect(compile(schema)([{ n: 0 }])).toEqual([
      { path: "/0/n", schemaPath: "#/$defs/Line/properties/n/minimum", keyword: "minimum", message: "must be >= 1" },
    ]);
  });

  test("says what would be right", () => {
    const schema = { properties: { tier: { enum: ["gold", "tin"] } }, required: ["id"], additionalProperties: false };
    expect(messages(schema, { tier: "Gold", teir: 1 })).toEqual([
      'must have the property "id"',
      'must not have the property "teir" (its properties are "tier")',
      '/tier must be one of "gold", "tin"',
    ]);
  });

  test("of a tagged union comes from the branch that was meant", () => {
    const tagged = (kind, size) => ({ properties: { kind: { const: kind }, [size]: integer }, required: [size] });
    const schema = { oneOf: [tagged("circle", "radius"), tagged("square", "side")] };
    expect(messages(schema, { kind: "square", side: "2" })).toEqual(["/side must be integer, not string"]);
  });

  test("stands for a value too deep to check", () => {
    const deep = JSON.parse(`${"[".repeat(100_000)}${"]".repeat(100_000)}`);
    expect(messages({ items: { $ref: "#" } }, deep)).toEqual(["is nested too deeply to check"]);
  });
});

const wrapped = (times, wrap) => Array.from({ length: times }).reduce(wrap, integer);
const cyclic: Record<string, unknown> = {};
cyclic.items = cyclic;

test.each([
  [{ properties: { a: { $ref: "https://example.test/a.json" } } }, "#/properties/a/$ref", "Nothing is fetched"],
  [{ $ref: "other.json#/a" }, "#/$ref", "another document"],
  [{ $ref: "#/$defs/gone" }, "#/$ref", "isn't in the schema"],
  [{ $ref: "#/$defs/a", $defs: { a: { allOf: [{ $ref: "#/$defs/a" }] } } }, "#/$defs/a", "refers to itself"],
  [{ properties: { a: { type: "text" } } }, "#/properties/a/type", "must be one or more of"],
  [{ properties: { a: "string" } }, "#/properties/a", "must be a schema"],
  [{ minLength: -1 }, "#/minLength", "a whole number"],
  [{ pattern: "(" }, "#/pattern", "regular expression"],
  [{ $schema: DRAFT_2020, items: [integer] }, "#/items", "prefixItems"],
  [wrapped(300, (items) => ({ items })), "#/items/items", "more than 256 levels"],
  [cyclic, "#/items/items", "more than 256 levels"],
  [{ anyOf: Array.from({ length: 50_001 }, () => ({})) }, "#/anyOf/", "limit of 50000"],
])("an unusable schema is refused by path (%#)", (schema, path, reason) => {
  for (const use of [compile, normalise]) {
    expect(() => use(schema)).toThrow(SchemaError);
    expect(() => use(schema)).toThrow(`The schema at ${path}`);
    expect(() => use(schema)).toThrow(reason);
  }
});
