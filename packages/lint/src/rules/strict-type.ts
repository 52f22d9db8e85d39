import type { JsonSchema } from "@toolpact/core";
import { type Limits, pointer, recordOf, typesOf } from "@toolpact/providers/limits";
import { error, type Rule } from "../rule.js";

const STANDS_FOR_TYPE = ["type", "anyOf", "oneOf", "allOf", "$ref"];

export const strictType: Rule = {
  id: "strict-type",
  *inspect({ input, limits }) {
    const { label, strict } = limits;
    if (!strict) return;
    const untyped = `${label} needs a type for every value. Add "type".`;
    for (const { schema, path } of input) {
      if (!hasType(schema, limits)) yield error(path, untyped);
      for (const [name, property] of Object.entries(recordOf(schema.properties))) {
        if (typeof property === "boolean") yield error(pointer(path, "properties", name), untyped);
      }
      if (!strict.plainUnions) continue;
      if ("anyOf" in schema && "type" in schema) {
        yield error(path, `${label} refuses "type" beside "anyOf". Move it into each branch.`);
      }
      if ("enum" in schema && typesOf(schema).length > 1) {
        yield error(path, `${label} refuses "enum" beside a list of types. Use "anyOf", with a branch for each type.`);
      }
    }
  },
};

function hasType(schema: JsonSchema, { strict }: Limits): boolean {
  return [...STANDS_FOR_TYPE, ...(strict?.untypedLiterals ? ["enum", "const"] : [])].some(
    (keyword) => keyword in schema,
  );
}
