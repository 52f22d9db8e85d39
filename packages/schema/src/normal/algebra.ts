import { memoised } from "../json.js";
import { type Alternatives, branchesIn, LazyShape, lazy, spend } from "./lazy-shape.js";
import { meet } from "./meet.js";
import { subtract } from "./subtract.js";
import type { Branch, Conflict, Scalar, Shape } from "./types.js";
import { ANY_BRANCHES, ANYTHING, conflict, NOTHING } from "./unconstrained.js";

/** Past this, combining stops multiplying branches, and leaves the rest in `also` or `excluded`. */
const MAX_BRANCHES = 96;

/** The values in both shapes, which may come from different schemas. */
export function intersect(a: Shape, b: Shape): Shape {
  if (a === NOTHING || b === ANYTHING) return a;
  if (a === ANYTHING || b === NOTHING) return b;
  return lazy(b).parts.reduce((so, part) => (so.parts.includes(part) ? so : withPart(so)(part)), lazy(a));
}

const withPart = memoised((a: LazyShape) =>
  memoised((part: LazyShape) => {
    const notes = { ...part.notes, ...a.notes };
    const both = new LazyShape(a.path, notes, a.flat && part.flat, () => narrow(a.alternatives, part));
    both.parts = [...a.parts, part];
    return both;
  }),
);

/** The values in any of these branches. */
export function shapeWith(branches: readonly Branch[]): Shape {
  const path = branches[0]?.path ?? "#";
  return new LazyShape(path, {}, false, () => union(branches, conflict(path, "it offers no alternative")));
}

const complements = new WeakMap<Shape, Shape>();

/** The values that are not in a shape. */
export function complement(shape: Shape): Shape {
  if (shape === ANYTHING || shape === NOTHING) return shape === NOTHING ? ANYTHING : NOTHING;
  const known = complements.get(shape);
  if (known) return known;
  const opposite = new LazyShape(shape.path, {}, lazy(shape).flat, () => without(ANY_BRANCHES, shape));
  complements.set(shape, opposite).set(opposite, shape);
  return opposite;
}

/** Those of the alternatives' values that are in a shape. */
export function narrow(alternatives: Alternatives, shape: Shape): Alternatives {
  if ("reason" in alternatives || shape === ANYTHING) return alternatives;
  const others = lazy(shape).alternatives;
  if ("reason" in others || alternatives === ANY_BRANCHES) return others;
  spend(shape.path, alternatives.length * others.length);
  const met = alternatives.flatMap((a) => others.flatMap((b) => meet(a, b) ?? []));
  const result = union(met, conflict(shape.path, "it asks for types or values that exclude each other"));
  if (branchesIn(result).length <= Math.max(MAX_BRANCHES, alternatives.length, others.length)) return result;
  return alternatives.flatMap((a) =>
    a.kind === "enum" ? branchesIn(narrow([a], shape)) : [{ ...a, also: [...a.also, shape] }],
  );
}

/** Those of the alternatives' values that are not in a shape. */
export function without(alternatives: Alternatives, shape: Shape, limit = MAX_BRANCHES): Alternatives {
  if ("reason" in alternatives) return alternatives;
  let left = alternatives;
  for (const b of shape.branches) {
    spend(shape.path, left.length);
    const pieces = left.map((a) => subtract(a, b));
    const tooMany = pieces.flat().length > Math.max(limit, left.length);
    left = left.flatMap((a, index) => {
      const own = pieces[index] ?? [];
      return tooMany && own.length > 1 ? [{ ...a, excluded: [...a.excluded, b] }] : own;
    });
  }
  return union(left, conflict(shape.path, "it rules out every value that is otherwise allowed"));
}

/** Drops conflicts and repeats. With no branch left, gives the first conflict, or else `otherwise`. */
export function union(candidates: readonly (Branch | Conflict)[], otherwise: Conflict): Alternatives {
  const seen = new Set<Scalar>();
  const branches = [...new Set(candidates)].flatMap((branch): Branch[] => {
    if (branch.kind === "conflict") return [];
    if (branch.kind !== "enum") return [branch];
    const values = branch.values.filter((value) => !seen.has(value) && seen.add(value));
    if (values.length === branch.values.length) return [branch];
    return values.length > 0 ? [{ ...branch, values }] : [];
  });
  if (branches.length > 0) return branches;
  return candidates.find((candidate) => candidate.kind === "conflict") ?? otherwise;
}
