import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { type $ZodType, toJSONSchema } from "zod/v4/core";
import { formatPath, type JsonSchema } from "./json.js";

/** The JSON Schema that a contract publishes. Throws, with the path, on a type that JSON can't carry. */
export function toJsonSchema(schema: StandardSchemaV1, side: "input" | "output"): JsonSchema {
  const standard: Partial<StandardJSONSchemaV1.Props> | undefined = schema?.["~standard"];
  if (standard?.vendor === "zod" && "_zod" in schema) return fromZod(schema as $ZodType, side);
  if (standard?.jsonSchema) return standard.jsonSchema[side]({ target: "draft-2020-12" });
  throw new Error(
    `${side} must be a zod 4 schema, or a Standard Schema that can give JSON Schema. Wrap a plain JSON Schema with jsonSchema() from @toolpact/schema.`,
  );
}

function fromZod(schema: $ZodType, side: "input" | "output"): JsonSchema {
  const converted = toJSONSchema(schema, {
    io: side,
    unrepresentable: ({ path, message }) => {
      throw new Error(
        `${formatPath(side, valuePath(path))}: ${message}. Use a type that JSON has: text such as z.iso.datetime() for a date, text for a BigInt, z.record() for a Map, z.array() for a Set.`,
      );
    },
  });
  return JSON.parse(JSON.stringify(converted)) as JsonSchema;
}

/** `properties/items/items/properties/at` is `items[0].at` to the person who wrote the schema. */
function valuePath(schemaPath: readonly (string | number)[]): PropertyKey[] {
  const keys: PropertyKey[] = [];
  for (let index = 0; index < schemaPath.length; index++) {
    const keyword = schemaPath[index];
    if (keyword === "properties" || keyword === "prefixItems") keys.push(schemaPath[++index] ?? "");
    else if (keyword === "items") keys.push(0);
    else if (keyword === "additionalProperties") keys.push("*");
  }
  return keys;
}
