import { isRecord } from "../json.js";
import { toRegExp } from "../scalars.js";
import { TYPES } from "./node.js";

export interface Keyword {
  /** What its value must be, to finish "… must be". */
  expected: string;
  allows(value: unknown): boolean;
  /** Whether the value is one subschema, or a list or a map of them. */
  holds?: "one" | "list" | "map";
}

const isText = (value: unknown): value is string => typeof value === "string";
const listOf = (value: unknown, allows: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(allows);

function isPattern(value: unknown): boolean {
  try {
    return isText(value) && Boolean(toRegExp(value));
  } catch {
    return false;
  }
}

const one: Keyword = { expected: "a schema", allows: () => true, holds: "one" };
const list: Keyword = { expected: "a list of schemas", allows: Array.isArray, holds: "list" };
const map: Keyword = { expected: "an object that maps names to schemas", allows: isRecord, holds: "map" };
const number: Keyword = { expected: "a number", allows: Number.isFinite };
const count: Keyword = {
  expected: "a whole number, 0 or more",
  allows: (value) => Number.isInteger(value) && Number(value) >= 0,
};
const anything: Keyword = { expected: "JSON", allows: () => true };

const all = (names: string, keyword: Keyword): [string, Keyword][] => names.split(" ").map((name) => [name, keyword]);

/** The keywords of 2020-12 that constrain a value, and `default`. */
export const keywords = new Map<string, Keyword>([
  ...all("not if then else items contains propertyNames additionalProperties", one),
  ...all("unevaluatedItems unevaluatedProperties", one),
  ...all("allOf anyOf oneOf prefixItems", list),
  ...all("properties dependentSchemas", map),
  ...all("minimum maximum exclusiveMinimum exclusiveMaximum", number),
  ...all("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", count),
  ...all("const default", anything),
  [
    "type",
    {
      expected: `one or more of ${TYPES.join(", ")}`,
      allows: (value) => listOf(value, (name) => TYPES.some((type) => type === name)),
    },
  ],
  ["enum", { expected: "a list of values", allows: Array.isArray }],
  ["multipleOf", { expected: "a number above 0", allows: (value) => Number.isFinite(value) && Number(value) > 0 }],
  ["pattern", { expected: "a regular expression that JavaScript can read", allows: isPattern }],
  ["format", { expected: "text", allows: isText }],
  ["uniqueItems", { expected: "true or false", allows: (value) => typeof value === "boolean" }],
  ["required", { expected: "a list of property names", allows: (value) => listOf(value, isText) }],
  [
    "dependentRequired",
    {
      expected: "an object that maps names to lists of names",
      allows: (value) => isRecord(value) && Object.values(value).every((names) => listOf(names, isText)),
    },
  ],
  [
    "patternProperties",
    {
      expected: "an object that maps regular expressions to schemas",
      allows: (value) => isRecord(value) && Object.keys(value).every(isPattern),
      holds: "map",
    },
  ],
]);
