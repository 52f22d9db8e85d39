import type { Branch, Shape } from "@toolpact/schema/internal";

/**
 * Whose habits the test assumes. A `caller` sends only the fields that are declared to it. A `reader` gets only those
 * that the new schema declares, and ignores those that the old one doesn't. `exact` is JSON Schema's own meaning.
 */
export type Habits = "caller" | "reader" | "exact";

/** Values that one shape allows, and that another was not proved to allow. */
export interface Gap {
  /** Where such a value goes wrong. */
  path: string;
  /** What it has there, in words; `undefined` when it lacks a property. */
  what: string | undefined;
  /** The whole values. Whether there really are any is left to the search for a witness. */
  values: Branch;
  /** `values` leaves out some that go wrong in this way. */
  partial?: boolean;
}

/** The test of containment, as the comparisons of each kind of value see it. */
export interface Judge {
  readonly habits: Habits;
  /** The same test, with no habit assumed. */
  readonly exact: Judge;
  /** No gap proves that `right` allows all that `left` does. */
  gaps(left: Shape, right: Shape): Gap[];
}
