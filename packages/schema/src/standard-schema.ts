import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { FromSchema, JSONSchema } from "json-schema-to-ts";
import { withDefaults } from "./defaults.js";
import { keysOf } from "./json.js";
import { normalise } from "./normal/normalise.js";
import { compile } from "./validate/compile.js";

type SchemaObject = Readonly<Record<string, unknown>>;
type Standard<Input, Output> = StandardSchemaV1<Input, Output> & StandardJSONSchemaV1<Input, Output>;
type Inferred<Schema> = string extends keyof Schema
  ? Standard<unknown, unknown>
  : Schema extends JSONSchema
    ? Standard<FromSchema<Schema, { keepDefaultedPropertiesOptional: true }>, FromSchema<Schema>>
    : Standard<unknown, unknown>;

/**
 * Wraps a plain JSON Schema as a Standard Schema, which validates and gives a copy with the defaults filled in.
 * The type is inferred from a literal schema. For any other, state it: `jsonSchema<Order>(schema)`.
 */
export function jsonSchema<Value = never, const Schema extends SchemaObject = SchemaObject>(
  schema: Schema,
): NoInfer<[Value] extends [never] ? Inferred<Schema> : Standard<Value, Value>>;
export function jsonSchema(schema: SchemaObject): Standard<unknown, unknown> {
  const check = compile(schema);
  const validate = (value: unknown): StandardSchemaV1.Result<unknown> => {
    const issues = check(value);
    if (issues.length === 0) return { value: withDefaults(normalise(schema), value) };
    return { issues: issues.map(({ path, message }) => ({ path: keysIn(value, path), message })) };
  };
  const asWritten = (): Record<string, unknown> => schema;
  return {
    "~standard": { version: 1, vendor: "toolpact", validate, jsonSchema: { input: asWritten, output: asWritten } },
  };
}

/** A pointer doesn't say whether `0` is an index or a name, but the value does. */
function keysIn(value: unknown, pointer: string): PropertyKey[] {
  let holder = value;
  return keysOf(pointer).map((key) => {
    const typed = Array.isArray(holder) ? Number(key) : key;
    holder = Reflect.get(Object(holder), key);
    return typed;
  });
}
