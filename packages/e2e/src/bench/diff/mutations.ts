import { type Contract, isRecord } from "@toolpact/core";
import type { Schema } from "../generator/corpus.js";

/** Changes one subschema in place. Returns nothing, or false where it doesn't apply. */
type Mutation = (node: Schema) => unknown;

const is = (node: Schema, ...types: string[]): boolean =>
  [node.type].flat().some((type) => types.includes(String(type)));
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const namesIn = (node: Schema): string[] => Object.keys(node.properties ?? {});
const on =
  (types: string[], keywords: Schema): Mutation =>
  (node) =>
    is(node, ...types) && Object.assign(node, keywords);
const without =
  (keyword: string): Mutation =>
  (node) =>
    keyword in node && delete node[keyword];
const shortened =
  (keyword: string): Mutation =>
  (node) =>
    list(node[keyword]).length > 1 && list(node[keyword]).splice(-1);
const NUMBERS = ["integer", "number"];

/** What authors really do to a schema between releases: some narrow it, some widen it, and some do neither. */
const MUTATIONS: Mutation[] = [
  ...[{ minLength: 1 }, { maxLength: 40 }, { pattern: "^[a-z]+$" }, { format: "date" }, { type: "integer" }].map(
    (change) => on(["string"], change),
  ),
  ...[{ minimum: 2 }, { maximum: 50 }, { multipleOf: 5 }, { type: "number" }].map((change) => on(NUMBERS, change)),
  ...[{ minItems: 1 }, { maxItems: 3 }, { uniqueItems: true }].map((change) => on(["array"], change)),
  on(["object"], { additionalProperties: false }),
  ...["enum", "pattern", "format", "minimum", "maximum", "maxLength", "required", "items", "additionalProperties"].map(
    without,
  ),
  ...["enum", "anyOf", "oneOf", "required"].map(shortened),
  (node) => Array.isArray(node.enum) && node.enum.push("added"),
  (node) => Array.isArray(node.anyOf) && node.anyOf.reverse(),
  (node) => typeof node.type === "string" && Object.assign(node, { type: [...new Set([node.type, "null"])] }),
  (node) => isRecord(node.properties) && Object.assign(node.properties, { added: { type: "string" } }),
  (node) => namesIn(node).length > 0 && delete (node.properties as Schema)[namesIn(node)[0] ?? ""],
  (node) => namesIn(node).length > 0 && Object.assign(node, { required: namesIn(node) }),
];

function nodesOf(schema: unknown): Schema[] {
  if (!isRecord(schema)) return [];
  const maps = [schema.properties, schema.$defs, schema.definitions].flatMap((map) => Object.values(map ?? {}));
  return [schema, ...[...maps, schema.items, ...list(schema.anyOf), ...list(schema.oneOf)].flatMap(nodesOf)];
}

/** A copy with one change. The two numbers choose the place and the change. */
export function mutated(schema: Schema, place: number, change: number): Schema {
  const copy = structuredClone(schema);
  const nodes = nodesOf(copy);
  const node = nodes[place % nodes.length] as Schema;
  const applicable = MUTATIONS.filter((mutate) => mutate(structuredClone(node)));
  applicable[change % applicable.length]?.(node);
  return copy;
}

export const toolWith = (schemas: Partial<Contract>, name = "tool"): Contract => ({
  name,
  description: "A tool.",
  effect: "read",
  inputSchema: { type: "object" },
  ...schemas,
});
