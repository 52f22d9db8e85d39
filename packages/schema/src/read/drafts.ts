import { isRecord } from "../json.js";

/** Drafts 4 and 6 are read as 7. A schema that names no draft we know may use the keywords of any. */
export type Draft = "07" | "2019" | "2020" | "any";

const SINCE_2020 = ["prefixItems", "$dynamicRef"];
const SINCE_2019 = [
  "unevaluatedItems",
  "unevaluatedProperties",
  "dependentRequired",
  "dependentSchemas",
  "minContains",
  "maxContains",
  "$recursiveRef",
];
const UNKNOWN_TO: Record<Draft, string[]> = {
  "07": [...SINCE_2019, ...SINCE_2020],
  2019: SINCE_2020,
  2020: [],
  any: [],
};

export function draftOf(schema: unknown): Draft {
  const named = isRecord(schema) ? String(schema.$schema) : "";
  if (/draft-0[3-7]/.test(named)) return "07";
  if (named.includes("2019-09")) return "2019";
  return named.includes("2020-12") ? "2020" : "any";
}

/** A keyword by its 2020-12 name, and by the name that it was written under. */
export type Entry = [name: string, value: unknown, written: string];

/** One subschema's keywords, as 2020-12 spells them. */
export function respell(schema: Readonly<Record<string, unknown>>, draft: Draft): Entry[] {
  const tuple = Array.isArray(schema.items) && draft !== "2020";
  return Object.entries(schema).flatMap(([name, value]): Entry[] => {
    if (value === undefined || UNKNOWN_TO[draft].includes(name)) return [];
    switch (name) {
      case "type":
        return [[name, [...new Set([value, schema.nullable === true ? "null" : []].flat())], name]];
      case "items":
        return [[tuple ? "prefixItems" : name, value, name]];
      case "additionalItems":
        return tuple ? [["items", value, name]] : [];
      case "minimum":
        return [[schema.exclusiveMinimum === true ? "exclusiveMinimum" : name, value, name]];
      case "maximum":
        return [[schema.exclusiveMaximum === true ? "exclusiveMaximum" : name, value, name]];
      case "exclusiveMinimum":
      case "exclusiveMaximum":
        return typeof value === "boolean" ? [] : [[name, value, name]];
      case "dependencies":
        return splitDependencies(value);
      default:
        return [[name, value, name]];
    }
  });
}

function splitDependencies(value: unknown): Entry[] {
  const part = (lists: boolean): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, of]) => Array.isArray(of) === lists)) : value;
  return [
    ["dependentRequired", part(true), "dependencies"],
    ["dependentSchemas", part(false), "dependencies"],
  ];
}
