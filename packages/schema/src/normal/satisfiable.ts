import { memoised } from "../json.js";
import { accepts } from "./accepts.js";
import { intersect } from "./algebra.js";
import { isPlainlyEmpty, lazy } from "./lazy-shape.js";
import { propertyShape } from "./members.js";
import type { ArrayBranch, Branch, Conflict, ObjectBranch, Shape } from "./types.js";
import { conflict, NOTHING } from "./unconstrained.js";

const MAX_NESTING = 64;

const known = memoised((_: Branch) => ({ tooShallow: -1, deepEnough: Infinity }));

/**
 * How many arrays and objects the shallowest value must nest: 0 for a scalar. `Infinity` proves that there is no
 * value within 64 levels. A finite depth doesn't prove that there is one: a pattern may still rule all out.
 */
export function leastDepth(set: Shape | Branch): number {
  for (let depth = 0; depth <= MAX_NESTING; depth++) if (fitsWithin(set, depth)) return depth;
  return Infinity;
}

/** Why a shape has no value, at the deepest place that shows it; `undefined` when no reason is found. */
export function conflictIn(shape: Shape): Conflict | undefined {
  if (leastDepth(shape) < Infinity) return undefined;
  const passed = new Set<Shape>();
  let current = shape;
  while (!passed.has(current) && passed.size <= MAX_NESTING) {
    passed.add(current);
    const { alternatives } = lazy(current);
    if ("reason" in alternatives)
      return alternatives.path === "#" ? { ...alternatives, path: current.path } : alternatives;
    const branch = alternatives[0] as Branch;
    const [label, part] = needs(branch).find(([, needed]) => leastDepth(needed) === Infinity) ?? [];
    if (!part) return conflict(branch.path, "it needs more items or properties than it has values or names for");
    if (part === NOTHING) return conflict(branch.path, `no value is allowed for ${label}`);
    current = part;
  }
  return conflict(current.path, `it requires values nested without end, or more than ${MAX_NESTING} levels deep`);
}

function fitsWithin(set: Shape | Branch, depth: number): boolean {
  if (!("kind" in set)) return set.branches.some((branch) => fitsWithin(branch, depth));
  if (set.kind !== "array" && set.kind !== "object") return true;
  const bounds = known(set);
  if (depth >= bounds.deepEnough) return true;
  if (depth === 0 || depth <= bounds.tooShallow) return false;
  const fits =
    needs(set).every(([, shape]) => fitsWithin(shape, depth - 1)) &&
    (set.kind === "array" ? hasEnoughValues(set) : hasEnoughNames(set, depth - 1));
  if (fits) bounds.deepEnough = Math.min(depth, bounds.deepEnough);
  else bounds.tooShallow = Math.max(depth, bounds.tooShallow);
  return fits;
}

/** The parts that each value of a branch must have. */
function needs(branch: Branch): [label: string, shape: Shape][] {
  if (branch.kind === "object") {
    return [...branch.required].map((name) => [`its required property "${name}"`, propertyShape(branch, name)]);
  }
  if (branch.kind !== "array") return [];
  const { prefix, items, minItems } = branch;
  const sought = branch.contains.filter(({ min }) => min > 0).map(({ shape }) => shape);
  const shapes = [
    ...[...prefix, items].slice(0, minItems),
    ...sought.map((shape) => (prefix.length > 0 ? shape : intersect(items, shape))),
  ];
  return shapes.map((shape) => ["an item that it needs", shape]);
}

function hasEnoughValues({ unique, minItems, prefix, items }: ArrayBranch): boolean {
  return !unique || minItems - prefix.length <= mostValues(items);
}

function hasEnoughNames({ minProperties, properties, others, names }: ObjectBranch, depth: number): boolean {
  if (minProperties === 0) return true;
  const closed = others.some(({ pattern, unless, shape }) => !pattern && unless.length === 0 && isPlainlyEmpty(shape));
  if (!closed) return minProperties <= mostValues(names);
  return (
    minProperties <= [...properties].filter(([name, shape]) => accepts(names, name) && fitsWithin(shape, depth)).length
  );
}

function mostValues(shape: Shape): number {
  const sizes = shape.branches.map((branch) => {
    if (branch.kind === "enum") return branch.values.length;
    return branch.kind === "number" && branch.integer ? branch.max - branch.min + 1 : Infinity;
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}
