import { isRecord, type JsonSchema } from "@toolpact/core";
import { compile } from "@toolpact/schema";
import type { Node } from "typescript/ast";
import { type Doc, jsonIn } from "../read/doc.js";
import { Mistake } from "../read/mistake.js";

/** The tags that are JSON Schema keywords, by the type that they constrain. */
const KEYWORDS = {
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "integer"],
  string: ["minLength", "maxLength", "pattern", "format"],
  array: ["minItems", "maxItems", "uniqueItems"],
  object: ["minProperties", "maxProperties"],
};
const BY_TAG = new Map(
  Object.entries(KEYWORDS).flatMap(([type, keywords]) =>
    keywords.map((keyword) => [keyword.toLowerCase(), { type, keyword }]),
  ),
);
/** How other schema generators spell them. */
const SYNONYMS = new Map(
  Object.entries({
    min: "minimum",
    max: "maximum",
    int: "integer",
    defaultvalue: "default",
    "astype integer": "integer",
    "tjs-type integer": "integer",
  }),
);

/** Adds a JSDoc's description and constraints to a schema. */
export function applyDoc(schema: JsonSchema, { description, tags }: Doc, node: Node): void {
  if (description) schema.description = description;
  for (const { name: written, text } of tags) {
    const lower = written.toLowerCase();
    const name = SYNONYMS.get(lower) ?? SYNONYMS.get(`${lower} ${text}`) ?? lower;
    const rule = BY_TAG.get(name);
    if (name === "default") schema.default = valueIn(text, schema);
    else if (name === "example") schema.examples = [...((schema.examples as unknown[]) ?? []), valueIn(text, schema)];
    else if (name === "deprecated") schema.deprecated = true;
    else if (rule) {
      const targets = partsOfType(schema, rule.type);
      if (targets.length === 0) {
        const cure = KEYWORDS[typesOf(schema)[0] as keyof typeof KEYWORDS]?.slice(0, 2).join(" or @");
        throw new Mistake(
          node,
          `@${written} applies only to the type ${rule.type}. ${cure ? `Use @${cure}, or remove` : "Remove"} it.`,
        );
      }
      for (const target of targets) Object.assign(target, constraint(rule.keyword, text, target, node));
    }
  }
}

export const typesOf = (schema: JsonSchema): unknown[] => [schema.type ?? []].flat();

/** `@format email` on a list of strings is about its items, and on a union about its strings. */
function partsOfType(schema: JsonSchema, type: string): JsonSchema[] {
  if (Array.isArray(schema.anyOf)) return schema.anyOf.flatMap((branch) => partsOfType(branch, type));
  const types = typesOf(schema).map((own) => (own === "integer" ? "number" : own));
  if (types.length === 0 || types.includes(type)) return [schema];
  return isRecord(schema.items) ? partsOfType(schema.items, type) : [];
}

function constraint(keyword: string, text: string, target: JsonSchema, node: Node): JsonSchema {
  const [line = ""] = text.split("\n");
  const [word = ""] = line.split(/\s/);
  switch (keyword) {
    case "integer": {
      const whole = (type: unknown): unknown => (type === "number" || type === undefined ? "integer" : type);
      return { type: Array.isArray(target.type) ? target.type.map(whole) : whole(target.type) };
    }
    case "uniqueItems":
      return { uniqueItems: word !== "false" };
    case "format":
      return { format: unquote(word) };
    case "pattern":
      return { pattern: usablePattern(unquote(line.trim()).replace(/^\/(\^.*|.*\$)\/$/, "$1"), node) };
    default: {
      const value = Number(word.replaceAll("_", "") || Number.NaN);
      if (Number.isFinite(value)) return { [keyword]: value };
      throw new Mistake(node, `@${keyword} needs a number, but has "${line}". Write it as in @${keyword} 10.`);
    }
  }
}

function usablePattern(pattern: string, node: Node): string {
  try {
    compile({ pattern });
    return pattern;
  } catch {
    throw new Mistake(node, `@pattern needs a regular expression, but has "${pattern}". Correct it.`);
  }
}

const unquote = (text: string): string => text.replace(/^(["'`])(.*)\1$/s, "$2");

/** JSON, or bare text for a string. */
export function valueIn(text: string, schema: JsonSchema): unknown {
  const value = jsonIn(text);
  const isText = value === undefined || (schema.type === "string" && typeof value !== "string");
  return isText ? unquote(text) : value;
}
