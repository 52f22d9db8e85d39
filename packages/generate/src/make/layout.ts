import {
  accepts,
  intersect,
  memoised,
  normalise,
  type ObjectBranch,
  propertyShape,
  type Shape,
} from "@toolpact/schema/internal";
import { wordsIn } from "../text/hints.js";
import { choicesIn } from "./value.js";

export interface Field {
  name: string;
  shape: Shape;
  required: boolean;
}

/** What making an object needs to know of its branch. */
export interface Layout {
  /** The named properties that can be present, in the order written. */
  fields: Field[];
  /** The shapes that further names can be drawn from. */
  keys: Shape[];
  /** Whether further properties are the point, as in a dictionary, and not merely allowed. */
  isMap: boolean;
  /** Siblings named like the two ends of a range. */
  ranges: [low: string, high: string][];
}

const TEXT = normalise({ type: "string" });
const LOW = /\b(min|minimum|start|begin|from|since|after|low|lower|first)\b/;
const HIGH = /\b(max|maximum|end|to|until|before|high|upper|last)\b/;

export const layoutOf = memoised((branch: ObjectBranch): Layout => {
  const { properties, required, others, names } = branch;
  const fields = [...new Set([...properties.keys(), ...required])]
    .map((name) => ({ name, shape: propertyShape(branch, name), required: required.has(name) }))
    .filter((field) => field.required || (choicesIn(field.shape).all.length > 0 && accepts(names, field.name)));
  const inhabited = others.filter(({ shape }) => choicesIn(shape).all.length > 0);
  const open = others.every((rule) => rule.pattern || inhabited.includes(rule));
  const patterned = inhabited.flatMap(({ pattern }) => (pattern ? [normalise({ pattern: pattern.source })] : []));
  const anyName = intersect(TEXT, names);
  const keys = [...patterned.map((shape) => intersect(anyName, shape)), ...(open ? [anyName] : [])];
  return { fields, keys, isMap: inhabited.length > 0 || (open && fields.length === 0), ranges: rangesIn(fields) };
});

function rangesIn(fields: Field[]): [string, string][] {
  const lows = new Map<string, string>();
  const named = fields.map(({ name }) => [name, wordsIn(name)] as const);
  for (const [name, words] of named) if (LOW.test(words)) lows.set(words.replace(LOW, ""), name);
  return named.flatMap(([name, words]): [string, string][] => {
    const low = HIGH.test(words) ? lows.get(words.replace(HIGH, "")) : undefined;
    return low === undefined ? [] : [[low, name]];
  });
}
