import { unescape as decode } from "node:querystring";
import { isRecord, type JsonSchema } from "@toolpact/core";

const MAPS = new Set(["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"]);
const SCHEMAS = new Set([
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"],
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
]);

/** Where a subschema stands. */
export interface Place {
  /** A JSON Pointer. */
  path: string;
  /** The keyword that holds it, and its name or index there. */
  keyword?: string;
  key?: string;
  parent?: SchemaNode;
}

export interface SchemaNode extends Place {
  schema: JsonSchema;
}

export function pointer(path: string, ...keys: string[]): string {
  return keys.reduce((start, key) => `${start}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`, path);
}

/** A copy of the schema with each direct subschema replaced. Malformed parts are left as they are. */
export function mapChildren(
  parent: SchemaNode,
  change: (child: JsonSchema | boolean, place: Place) => unknown,
): JsonSchema {
  const visit = (child: unknown, keyword: string, key?: string): unknown => {
    if (!isRecord(child) && typeof child !== "boolean") return child;
    const path = key === undefined ? pointer(parent.path, keyword) : pointer(parent.path, keyword, key);
    return change(child, { path, keyword, key, parent });
  };
  return mapValues(parent.schema, (value, keyword) => {
    if (MAPS.has(keyword) && isRecord(value)) return mapValues(value, (child, key) => visit(child, keyword, key));
    if (!SCHEMAS.has(keyword)) return value;
    return Array.isArray(value) ? value.map((child, at) => visit(child, keyword, `${at}`)) : visit(value, keyword);
  });
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** The schema and every subschema that is an object, outermost first. References aren't followed. */
export function walk(root: unknown, path = ""): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  const visit = (schema: unknown, place: Place): void => {
    if (!isRecord(schema)) return;
    const node = { ...place, schema };
    nodes.push(node);
    mapChildren(node, visit);
  };
  visit(root, { path });
  return nodes;
}

/** What a `$ref` points at within `root`, by pointer, anchor or `$id`. Nothing is ever fetched. */
export function resolve(root: JsonSchema, ref: unknown): JsonSchema | boolean | undefined {
  if (typeof ref !== "string") return undefined;
  const find = (keywords: string[], ...names: string[]): JsonSchema | undefined =>
    walk(root).find(({ schema }) => keywords.some((keyword) => names.includes(schema[keyword] as string)))?.schema;
  const [id = "", fragment = ""] = ref.split("#");
  if (fragment && !fragment.startsWith("/")) return find(["$anchor", "$dynamicAnchor", "$id"], fragment, ref);
  let target: unknown = id ? find(["$id"], id, `${id}#`) : root;
  for (const escaped of fragment.split("/").slice(1)) {
    const key = decode(escaped).replaceAll("~1", "/").replaceAll("~0", "~");
    target = typeof target === "object" && target && Object.hasOwn(target, key) ? Reflect.get(target, key) : undefined;
  }
  return isRecord(target) || typeof target === "boolean" ? target : undefined;
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const recordOf = (value: unknown): JsonSchema => (isRecord(value) ? value : {});
export const typesOf = ({ type }: JsonSchema): unknown[] => (type === undefined ? [] : [type].flat());
export const literalsOf = (schema: JsonSchema): unknown[] => ("const" in schema ? [schema.const] : listOf(schema.enum));
