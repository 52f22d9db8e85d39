import type { JsonSchema } from "@toolpact/core";
import { evaluate } from "./evaluate.js";
import { Mistake } from "./mistake.js";
import type { Name } from "./syntax.js";
import { MAX_DEPTH } from "./tokens.js";
import type { RecordType, Type } from "./types.js";

/** Types are written out where they are used, so a small file could otherwise make an enormous contract. */
export const MAX_SCHEMA_CHARACTERS = 500_000;
const CHARACTERS_AROUND_PART = 10;

export interface Budget {
  characters: number;
}

/** The JSON Schema of a tool's input or output. Only a type that needs a `$ref` goes to `$defs`. */
export function toSchema(root: RecordType, side: "input" | "output", tool: Name, budget: Budget): JsonSchema {
  const referred = new Set<Type>();

  function spend<Part>(part: Part): Part {
    budget.characters -= JSON.stringify(part).length + CHARACTERS_AROUND_PART;
    if (budget.characters >= 0) return part;
    const limit = `${MAX_SCHEMA_CHARACTERS} characters`;
    throw new Mistake(
      tool,
      `With their types written out, the schemas pass about ${limit}. Use fewer or smaller types.`,
    );
  }

  function refer(type: Type): JsonSchema {
    referred.add(type);
    return { $ref: `#/$defs/${type.name}` };
  }

  function use(type: Type, outer: Type[]): JsonSchema {
    const needsRef = type.kind === "opaque" ? JSON.stringify(type.schema).includes('"$ref"') : outer.includes(type);
    return needsRef ? refer(type) : define(type, outer);
  }

  function define(type: Type, outer: Type[]): JsonSchema {
    if (type.kind === "opaque") return rebased(spend(type.schema), `#/$defs/${type.name}`);
    if (outer.length >= MAX_DEPTH) throw new Mistake(tool, `Its ${side} is over ${MAX_DEPTH} levels deep. Flatten it.`);
    const inner = [...outer, type];
    if (type.kind === "list") return { type: "array", items: use(type.item, inner) };
    const fields = [...type.fields.values()];
    const properties = fields.map(({ name, type, description, fallback }) => {
      const notes = { ...(description && { description }), ...(fallback && { default: evaluate(fallback) }) };
      return [spend(name.text), { ...use(type, inner), ...spend(notes) }];
    });
    const required = fields.filter((field) => !field.optional && !field.fallback).map(({ name }) => name.text);
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      ...(side === "input" && { additionalProperties: false }),
    };
  }

  const schema = define(root, []);
  // A set's iteration also visits what is added on the way.
  const definitions = Array.from(referred, (type) => [type.name, define(type, [])]);
  return definitions.length > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema;
}

/** A copy whose references still point into itself once it stands at `base`. */
function rebased(schema: JsonSchema, base: string): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === "$ref" && typeof value === "string" ? value.replace(/^#(?=\/|$)/, () => base) : value,
  );
}
