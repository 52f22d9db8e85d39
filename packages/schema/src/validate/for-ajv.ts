import type { AnySchema, SchemaObject } from "ajv";
import { keywords } from "../read/keywords.js";
import type { Node, Subschema } from "../read/node.js";

/** Writes the graph out as one 2020-12 document. Each subschema keeps its `at`, which Ajv's errors then carry. */
export function forAjv(root: Subschema): SchemaObject {
  const indexes = new Map<Subschema, number>();

  function refer(target: Subschema): SchemaObject {
    if (!indexes.has(target)) indexes.set(target, indexes.size);
    return { $ref: `#/$defs/${indexes.get(target)}` };
  }

  const writeAll = (members: object): [string, AnySchema][] =>
    Object.entries(members).map(([name, member]) => [name, write(member)]);

  function write(node: Subschema): AnySchema {
    if (typeof node === "boolean") return node;
    const { refs, ...schema }: SchemaObject = node;
    for (const [name, value] of Object.entries(schema)) {
      const holds = keywords.get(name)?.holds;
      if (holds === "one") schema[name] = write(value);
      if (holds === "list") schema[name] = value.map(write);
      if (holds === "map") schema[name] = Object.fromEntries(writeAll(value));
    }
    if (refs) schema.allOf = [...refs.map(refer), ...(schema.allOf ?? [])];
    return adapt(schema, node);
  }

  const document = refer(root);
  const $defs: Record<number, AnySchema> = {};
  for (const [target, index] of indexes) $defs[index] = write(target);
  return { ...document, $defs };
}

function adapt(schema: SchemaObject, { at }: Node): SchemaObject {
  // Ajv lists a union's errors flat. A branch that always fails, set before each real one, shows where each begins.
  for (const union of ["anyOf", "oneOf"]) {
    schema[union] &&= schema[union].flatMap((branch: AnySchema, opens: number) => [{ not: {}, opens }, branch]);
  }
  // An item that isn't the one looked for is no error of its own.
  if (typeof schema.contains === "object") schema.contains = { not: { not: schema.contains } };
  // Ajv skips a property of this name, and refuses an empty enum.
  const proto = Object.getOwnPropertyDescriptor(schema.properties ?? {}, "__proto__");
  if (proto) schema.patternProperties = { ...schema.patternProperties, "^(?:__proto__)$": proto.value };
  return schema.enum?.length === 0 ? { at, not: {} } : schema;
}
