import { isRecord, type JsonSchema } from "./json.js";
import type { Subschema } from "./read/node.js";
import { read } from "./read/read.js";

export function withDefaults(schema: JsonSchema, value: unknown): unknown {
  return fill(read(schema), structuredClone(value));
}

function fill(node: Subschema | undefined, value: unknown): unknown {
  if (typeof node !== "object") return value;
  for (const part of [...(node.refs ?? []), ...(node.allOf ?? [])]) fill(part, value);
  if (Array.isArray(value)) for (const item of value) fill(node.items, item);
  if (!isRecord(value)) return value;
  for (const [name, property] of Object.entries(node.properties ?? {})) {
    if (value[name] === undefined && typeof property === "object" && "default" in property)
      value[name] = structuredClone(property.default);
    fill(property, value[name]);
  }
  return value;
}
