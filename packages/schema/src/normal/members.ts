import { intersect } from "./algebra.js";
import type { ArrayBranch, ObjectBranch, PropertyRule, Shape } from "./types.js";
import { ANYTHING } from "./unconstrained.js";

export function rulesFor(rules: readonly PropertyRule[], name: string): Shape[] {
  return rules
    .filter(({ pattern, unless }) => (pattern?.test(name) ?? true) && !unless.some((other) => other.test(name)))
    .map(({ shape }) => shape);
}

/** What a property of this name may hold, declared or not. It leaves `names` out of account. */
export function propertyShape(branch: ObjectBranch, name: string): Shape {
  return branch.properties.get(name) ?? rulesFor(branch.others, name).reduce(intersect, ANYTHING);
}

export function itemShape(branch: ArrayBranch, index: number): Shape {
  return branch.prefix[index] ?? branch.items;
}
