import { type Branch, itemShape, propertyShape, type Shape } from "@toolpact/schema/internal";
import { hasNoNumber } from "./numbers.js";
import { hasNoString } from "./strings.js";

const LEVELS = 3;
const scalars = new WeakMap<Branch, boolean>();

/** Whether a shape or a branch has no value. True only with proof. */
export function isEmpty(set: Shape | Branch, levels = LEVELS): boolean {
  if (!("kind" in set)) return set.branches.every((branch) => isEmpty(branch, levels));
  switch (set.kind) {
    case "enum":
      return set.values.length === 0;
    case "array":
      return levels > 0 && set.minItems > 0 && isEmpty(itemShape(set, 0), levels - 1);
    case "object":
      return levels > 0 && [...set.required].some((name) => isEmpty(propertyShape(set, name), levels - 1));
    default: {
      // A plain pattern that nothing matches is too rare to be worth a search.
      if (set.excluded.length === 0 && levels < LEVELS) return false;
      const empty = scalars.get(set) ?? (set.kind === "number" ? hasNoNumber(set) : hasNoString(set));
      scalars.set(set, empty);
      return empty;
    }
  }
}
