import { LazyShape } from "./lazy-shape.js";
import type { ArrayBranch, Branch, Conflict, EnumBranch, NumberBranch, ObjectBranch, StringBranch } from "./types.js";

export const conflict = (path: string, reason: string): Conflict => ({ kind: "conflict", path, reason });

export const ANYTHING: LazyShape = new LazyShape("#", {}, true, () => ANY_BRANCHES);
export const NOTHING: LazyShape = new LazyShape("#", {}, true, () => conflict("#", "it allows no value"));

const common = { path: "#", notes: {}, implied: true, also: [], excluded: [] };

export const ANY_CONSTANT: EnumBranch = { ...common, kind: "enum", values: [null, false, true] };
export const ANY_NUMBER: NumberBranch = {
  ...common,
  kind: "number",
  min: -Infinity,
  max: Infinity,
  minExclusive: false,
  maxExclusive: false,
  integer: false,
  multipleOf: [],
};
export const ANY_STRING: StringBranch = {
  ...common,
  kind: "string",
  minLength: 0,
  maxLength: Infinity,
  patterns: [],
  formats: [],
};
export const ANY_ARRAY: ArrayBranch = {
  ...common,
  kind: "array",
  prefix: [],
  items: ANYTHING,
  minItems: 0,
  maxItems: Infinity,
  unique: false,
  contains: [],
};
export const ANY_OBJECT: ObjectBranch = {
  ...common,
  kind: "object",
  properties: new Map(),
  declared: new Set(),
  required: new Set(),
  others: [],
  names: ANYTHING,
  minProperties: 0,
  maxProperties: Infinity,
};

export const ANY_BRANCHES: readonly Branch[] = [ANY_STRING, ANY_NUMBER, ANY_CONSTANT, ANY_ARRAY, ANY_OBJECT];
