import { canonical, isRecord } from "../json.js";
import { isMultiple } from "../scalars.js";
import { stringFormats } from "./formats.js";
import { rulesFor } from "./members.js";
import type { ArrayBranch, Branch, NumberBranch, ObjectBranch, Scalar, Shape, StringBranch } from "./types.js";
import { ANYTHING } from "./unconstrained.js";

/** Whether a JSON value is in a shape or a branch. Exact, and needs no compiling. */
export function accepts(set: Shape | Branch, value: unknown): boolean {
  if (!("kind" in set)) return set === ANYTHING || set.branches.some((branch) => accepts(branch, value));
  return (
    fitsFields(set, value) &&
    set.also.every((shape) => accepts(shape, value)) &&
    !set.excluded.some((branch) => accepts(branch, value))
  );
}

function fitsFields(branch: Branch, value: unknown): boolean {
  switch (branch.kind) {
    case "enum":
      return branch.values.includes(value as Scalar);
    case "number":
      return typeof value === "number" && fitsNumber(branch, value);
    case "string":
      return typeof value === "string" && fitsString(branch, value);
    case "array":
      return Array.isArray(value) && fitsArray(branch, value);
    case "object":
      return isRecord(value) && fitsObject(branch, value);
  }
}

function fitsNumber(branch: NumberBranch, value: number): boolean {
  return (
    (branch.minExclusive ? value > branch.min : value >= branch.min) &&
    (branch.maxExclusive ? value < branch.max : value <= branch.max) &&
    (branch.integer ? Number.isInteger(value) : Number.isFinite(value)) &&
    branch.multipleOf.every((step) => isMultiple(value, step))
  );
}

function fitsString({ minLength, maxLength, patterns, formats }: StringBranch, value: string): boolean {
  // A code point is one or two units, so most texts need no counting.
  const length = value.length <= maxLength && value.length >= 2 * minLength ? value.length : [...value].length;
  return (
    length >= minLength &&
    length <= maxLength &&
    patterns.every((pattern) => pattern.test(value)) &&
    formats.every((format) => stringFormats.get(format)?.(value))
  );
}

function fitsArray(branch: ArrayBranch, items: unknown[]): boolean {
  return (
    items.length >= branch.minItems &&
    items.length <= branch.maxItems &&
    items.every((item, index) => accepts(branch.prefix[index] ?? branch.items, item)) &&
    (!branch.unique || new Set(items.map(canonical)).size === items.length) &&
    branch.contains.every(({ shape, min, max }) => {
      const found = items.filter((item) => accepts(shape, item)).length;
      return found >= min && found <= max;
    })
  );
}

function fitsObject(branch: ObjectBranch, value: Record<string, unknown>): boolean {
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  if (names.length < branch.minProperties || names.length > branch.maxProperties) return false;
  for (const name of branch.required) if (!Object.hasOwn(value, name) || value[name] === undefined) return false;
  return names.every((name) => {
    if (!accepts(branch.names, name)) return false;
    const declared = branch.properties.get(name);
    if (declared) return accepts(declared, value[name]);
    return rulesFor(branch.others, name).every((shape) => accepts(shape, value[name]));
  });
}
