import type { Json } from "@toolpact/schema";

/** One thing worth trying at one place in a value. */
export interface Edge {
  readonly label: string;
  /** A core edge is a matter of the schema's structure or bounds. Those are all covered before the awkward ones. */
  readonly core: boolean;
  /** A valid value, or `undefined` where the schema allows none of this kind. */
  make(): Json | undefined;
  /** Coverage counts the edges that have this. */
  readonly reachedBy?: ((value: Json) => boolean) | undefined;
}

export function exactly(value: Json, label = JSON.stringify(value)): Edge {
  return { label, core: true, make: () => value, reachedBy: (seen) => seen === value };
}
