import { accepts } from "./accepts.js";
import { intersect } from "./algebra.js";
import { isPlainlyEmpty, spend } from "./lazy-shape.js";
import { itemShape, propertyShape } from "./members.js";
import { settle } from "./settle.js";
import type { ArrayBranch, Branch, Conflict, EnumBranch, NumberBranch, ObjectBranch, StringBranch } from "./types.js";
import { ANY_BRANCHES, conflict } from "./unconstrained.js";

/** The values in both branches; `undefined` when they are of different kinds, or share no enum member. */
export function meet(a: Branch, b: Branch): Branch | Conflict | undefined {
  if (a.kind === b.kind && a.kind !== "enum") {
    if (a === b || ANY_BRANCHES.includes(b)) return a;
    if (ANY_BRANCHES.includes(a)) return b;
  }
  if (a.kind === "enum") return meetEnum(a, b);
  if (b.kind === "enum") return meetEnum(b, a);
  if (a.kind === "number" && b.kind === "number") return settle(meetNumbers(a, b));
  if (a.kind === "string" && b.kind === "string") return settle(meetStrings(a, b));
  if (a.kind === "array" && b.kind === "array") return settle(meetArrays(a, b));
  if (a.kind === "object" && b.kind === "object") return clash(a, b) ?? clash(b, a) ?? settle(meetObjects(a, b));
  return undefined;
}

const joined = <Item>(a: Iterable<Item>, b: Iterable<Item>): Item[] => [...new Set([...a, ...b])];

function common(a: Branch, b: Branch): Pick<Branch, "path" | "notes" | "implied" | "also" | "excluded"> {
  return {
    path: a.implied ? b.path : a.path,
    notes: { ...b.notes, ...a.notes },
    implied: a.implied && b.implied,
    also: joined(a.also, b.also),
    excluded: joined(a.excluded, b.excluded),
  };
}

function meetEnum(a: EnumBranch, b: Branch): Branch | undefined {
  if (a === b) return a;
  const values = a.values.filter((value) => accepts(b, value));
  return values.length > 0 ? { ...a, ...common(a, b), also: [], excluded: [], values } : undefined;
}

function meetNumbers(a: NumberBranch, b: NumberBranch): NumberBranch {
  const min = Math.max(a.min, b.min);
  const max = Math.min(a.max, b.max);
  return {
    kind: "number",
    ...common(a, b),
    min,
    max,
    minExclusive: [a, b].some((one) => one.min === min && one.minExclusive),
    maxExclusive: [a, b].some((one) => one.max === max && one.maxExclusive),
    integer: a.integer || b.integer,
    multipleOf: joined(a.multipleOf, b.multipleOf),
  };
}

function meetStrings(a: StringBranch, b: StringBranch): StringBranch {
  return {
    kind: "string",
    ...common(a, b),
    minLength: Math.max(a.minLength, b.minLength),
    maxLength: Math.min(a.maxLength, b.maxLength),
    patterns: [...new Map([...a.patterns, ...b.patterns].map((pattern) => [pattern.source, pattern])).values()],
    formats: joined(a.formats, b.formats),
  };
}

function meetArrays(a: ArrayBranch, b: ArrayBranch): ArrayBranch {
  const length = Math.max(a.prefix.length, b.prefix.length);
  return {
    kind: "array",
    ...common(a, b),
    prefix: Array.from({ length }, (_, index) => intersect(itemShape(a, index), itemShape(b, index))),
    items: intersect(a.items, b.items),
    minItems: Math.max(a.minItems, b.minItems),
    maxItems: Math.min(a.maxItems, b.maxItems),
    unique: a.unique || b.unique,
    contains: joined(a.contains, b.contains),
  };
}

/** Tells tagged alternatives apart without merging their properties. */
function clash(a: ObjectBranch, b: ObjectBranch): Conflict | undefined {
  for (const name of a.required) {
    if (isPlainlyEmpty(intersect(propertyShape(a, name), propertyShape(b, name)))) {
      return conflict(a.path, `no value is allowed for its required property ${JSON.stringify(name)}`);
    }
  }
  return undefined;
}

function meetObjects(a: ObjectBranch, b: ObjectBranch): ObjectBranch {
  const names = joined(a.properties.keys(), b.properties.keys());
  spend(a.path, names.length / 4);
  return {
    kind: "object",
    ...common(a, b),
    properties: new Map(names.map((name) => [name, intersect(propertyShape(a, name), propertyShape(b, name))])),
    declared: new Set([...a.declared, ...b.declared]),
    required: new Set([...a.required, ...b.required]),
    others: joined(a.others, b.others),
    names: intersect(a.names, b.names),
    minProperties: Math.max(a.minProperties, b.minProperties),
    maxProperties: Math.min(a.maxProperties, b.maxProperties),
  };
}
