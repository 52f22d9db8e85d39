import { isRecord, type Json, type JsonSchema } from "@toolpact/core";
import { compile } from "@toolpact/schema";
import { type Kind, kindNamed } from "../knowledge/kinds.js";
import type { Source } from "../knowledge/sources.js";
import { identifies, topicsOf, wordsOf } from "../knowledge/words.js";

const MAX_DEPTH = 6;
const MAX_FIELDS = 400;
const LIMITS = [
  "pattern",
  "format",
  "minLength",
  "maxLength",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
];

/** One place in a tool's input: what its schema says of it, and what the run has found out. */
export class Field {
  readonly name: string;
  readonly words: string[];
  /** What the tool and the enclosing fields are about. */
  readonly context: Set<string>;
  readonly description: string;
  readonly kind: Kind | undefined;
  /** Whether it takes text or a number of the caller's choosing, rather than one from a list. */
  readonly takes: "string" | "number" | undefined;
  /** Whether a made-up value succeeds here. Unknown until one was tried beside values that work. */
  free: boolean | undefined;
  /** Where to look for values that exist, likeliest first. */
  readonly sources: Source[] = [];
  columnsRanked = 0;
  #check: ((value: unknown) => unknown[]) | undefined;

  constructor(
    readonly at: string,
    /** The keywords of all its branches and references, side by side. */
    readonly schema: JsonSchema,
    readonly required: boolean,
    tool: string,
  ) {
    const names = at.split("/").filter((name) => name && name !== "*");
    const types = [schema.type ?? "string"].flat();
    this.name = names.pop() ?? "";
    this.words = wordsOf(this.name);
    this.context = topicsOf([tool, ...names].join(" "));
    this.description = typeof schema.description === "string" ? schema.description.slice(0, 2_000) : "";
    this.kind = kindNamed([wordsOf(String(schema.format ?? "")).join(" "), this.words.join(" ")], this.description);
    if (schema.enum || "const" in schema) this.takes = undefined;
    else if (types.includes("string")) this.takes = "string";
    else if (types.includes("integer") || types.includes("number")) this.takes = "number";
    if (this.takes === "number" && !this.identifies) this.free = true;
  }

  get identifies(): boolean {
    return identifies(this.words);
  }

  /** The values of an enum or a boolean. */
  get choices(): Json[] {
    if (Array.isArray(this.schema.enum)) return this.schema.enum;
    return [this.schema.type].flat().includes("boolean") ? [true, false] : [];
  }

  /** A quick test by the field's own limits. The whole input still has to be checked. */
  fits(value: Json): boolean {
    if (typeof value !== this.takes) return false;
    if (typeof value === "number" && [this.schema.type].flat().includes("integer") && value % 1 !== 0) return false;
    this.#check ??= checkOf(this.schema);
    return this.#check(value).length === 0;
  }
}

function checkOf(schema: JsonSchema): (value: unknown) => unknown[] {
  const limits = LIMITS.filter((key) => key in schema && typeof schema[key] !== "boolean");
  return limits.length > 0 ? compile(Object.fromEntries(limits.map((key) => [key, schema[key]]))) : () => [];
}

/** Every property and array item of an input schema, shallowest first, by its place. */
export function fieldsOf(root: JsonSchema, tool: string): Map<string, Field> {
  const fields = new Map<string, Field>();
  const queue = [{ at: "", schemas: [root] as unknown[], required: true, description: undefined as unknown }];
  for (const { at, schemas, required, description } of queue) {
    const parts = schemas.flatMap((schema) => partsOf(schema, root));
    const types = parts.flatMap((part) => part.type ?? []);
    const merged: JsonSchema = Object.assign(
      { description },
      ...parts.toReversed(),
      types.length > 0 && { type: types },
    );
    if (at) fields.set(at, new Field(at, merged, required, tool));
    if (at.split("/").length > MAX_DEPTH || queue.length > MAX_FIELDS) continue;

    const properties = parts.map((part) => (isRecord(part.properties) ? part.properties : {}));
    for (const name of new Set(properties.flatMap(Object.keys))) {
      const own = properties.flatMap((listed) => (Object.hasOwn(listed, name) ? [listed[name]] : []));
      const needed = parts.some((part) => Array.isArray(part.required) && part.required.includes(name));
      queue.push({ at: `${at}/${name}`, schemas: own, required: needed, description: undefined });
    }
    const items = parts.flatMap((part) => [part.prefixItems ?? [], part.items ?? []].flat());
    if (items.length > 0) queue.push({ at: `${at}/*`, schemas: items, required, description: merged.description });
  }
  return fields;
}

function partsOf(schema: unknown, root: JsonSchema, seen = new Set<unknown>()): JsonSchema[] {
  if (!isRecord(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const inner = [resolve(schema.$ref, root), schema.allOf, schema.anyOf, schema.oneOf].flat();
  return [schema, ...inner.flatMap((part) => partsOf(part, root, seen))];
}

function resolve(reference: unknown, root: JsonSchema): unknown {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.reduce<unknown>((schema, step) => (schema as JsonSchema | undefined)?.[step], root);
}
