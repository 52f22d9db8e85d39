import {
  type ArrayBranch,
  accepts,
  type Branch,
  canonical,
  intersect,
  itemShape,
  type Json,
  leastDepth,
  type ObjectBranch,
  propertyShape,
  type Shape,
} from "@toolpact/schema/internal";
import { undeclaredNames } from "./names.js";
import { likelyNumbers } from "./numbers.js";
import { likelyStrings } from "./strings.js";

const FEW = 4;
const MAX_MEMBERS = 100_000;
const known = new WeakMap<Branch, { count: number; values: Json[] }>();

/** Up to `count` distinct values of a shape or a branch, as small as they come. None proves nothing. */
export function examples(set: Shape | Branch, count = FEW): Json[] {
  const branches = "kind" in set ? [set] : set.branches.toSorted((a, b) => leastDepth(a) - leastDepth(b));
  const found = new Map<string, Json>();
  for (const branch of branches) {
    if (found.size < count) for (const value of examplesOf(branch, count)) found.set(canonical(value), value);
  }
  return [...found.values()].slice(0, count);
}

function examplesOf(branch: Branch, count: number): Json[] {
  const earlier = known.get(branch);
  if (earlier && earlier.count >= count) return earlier.values;
  // A recursive branch that comes back to itself gets what it has so far.
  const values: Json[] = [];
  known.set(branch, { count: Infinity, values: earlier?.values ?? values });
  const seen = new Set<string>();
  for (const value of likely(branch)) {
    if (seen.size < seen.add(canonical(value)).size && accepts(branch, value) && values.push(value) === count) break;
  }
  known.set(branch, { count, values });
  return values;
}

function likely(branch: Branch): Iterable<Json> {
  switch (branch.kind) {
    case "enum":
      return branch.values;
    case "number":
      return likelyNumbers(branch);
    case "string":
      return likelyStrings(branch);
    case "array":
      return likelyArrays(branch);
    case "object":
      return likelyObjects(branch);
  }
}

/** The smallest array, then that with one item changed or added. */
function* likelyArrays(branch: ArrayBranch): Generator<Json> {
  const { prefix, contains, unique } = branch;
  const sought = contains.flatMap(({ shape, min }) => Array.from({ length: min }, () => shape));
  const lengths = [branch.minItems, Math.max(branch.minItems, prefix.length + sought.length)];
  for (const length of new Set(lengths.filter((one) => one <= MAX_MEMBERS))) {
    const shapes = Array.from({ length }, (_, index) => {
      const wanted = sought[length - 1 - index];
      return wanted ? intersect(wanted, itemShape(branch, index)) : itemShape(branch, index);
    });
    const items = unique ? distinct(shapes) : shapes.flatMap((shape) => examples(shape, 1));
    if (items.length < length) continue;
    yield items;
    for (const [index, shape] of [...shapes.slice(0, FEW), itemShape(branch, length)].entries()) {
      const others = [...examples(shape), ...items.slice(0, FEW)];
      for (const item of others) yield items.toSpliced(index < FEW ? index : length, 1, item);
    }
  }
}

function distinct(shapes: Shape[]): Json[] {
  const pools = new Map([...new Set(shapes)].map((shape) => [shape, examples(shape, shapes.length)]));
  const used = new Set<string>();
  return shapes.flatMap((shape) => {
    const pool = pools.get(shape) ?? [];
    const taken = pool.splice(0, pool.findIndex((item) => !used.has(canonical(item))) + 1).slice(-1);
    for (const item of taken) used.add(canonical(item));
    return taken;
  });
}

/** The smallest object, then that with one property changed or added. */
function* likelyObjects(branch: ObjectBranch): Generator<Json> {
  const entries = (name: string, count?: number): [string, Json][] =>
    accepts(branch.names, name) ? examples(propertyShape(branch, name), count).map((value) => [name, value]) : [];
  const smallest = new Map([...branch.required].flatMap((name) => entries(name, 1)));
  if (smallest.size < branch.required.size || branch.minProperties > MAX_MEMBERS) return;
  function* names(): Generator<string> {
    yield* branch.properties.keys();
    yield* undeclaredNames(branch, branch, Math.max(1, branch.minProperties)).flat();
  }
  if (smallest.size < branch.minProperties) {
    for (const name of names()) {
      if (smallest.size < branch.minProperties) for (const [, value] of entries(name, 1)) smallest.set(name, value);
    }
  }
  yield Object.fromEntries(smallest);
  for (const name of names()) for (const entry of entries(name)) yield Object.fromEntries([...smallest, entry]);
}
