import { SchemaError } from "../schema-error.js";
import type { Branch, Conflict, Notes, Shape } from "./types.js";

/** At least one branch, or why there is none. */
export type Alternatives = readonly Branch[] | Conflict;

const MAX_STEPS = 250_000;
let nesting = 0;
let steps = 0;

/** Counts work towards the limit on what reading one shape's branches may cost. */
export function spend(path: string, cost: number): void {
  steps += cost;
  if (nesting > 0 && steps > MAX_STEPS) {
    throw new SchemaError(path, "combines too many alternatives to work out. Use fewer, or give each a constant tag.");
  }
}

export class LazyShape implements Shape {
  #alternatives: Alternatives | undefined;
  readonly #compute: () => Alternatives;
  /** The shapes that this one is the intersection of. Knowing them keeps intersections of recursive shapes finite. */
  parts: readonly LazyShape[] = [this];

  constructor(
    readonly path: string,
    readonly notes: Notes,
    /** It constrains no property or item, so its branches can be read at any time without coming back to the reader. */
    readonly flat: boolean,
    compute: () => Alternatives,
  ) {
    this.#compute = compute;
  }

  get alternatives(): Alternatives {
    if (this.#alternatives) return this.#alternatives;
    if (nesting++ === 0) steps = 0;
    try {
      this.#alternatives = this.#compute();
      return this.#alternatives;
    } finally {
      nesting--;
    }
  }

  get branches(): readonly Branch[] {
    return branchesIn(this.alternatives);
  }
}

export const branchesIn = (alternatives: Alternatives): readonly Branch[] =>
  "reason" in alternatives ? [] : alternatives;

/** Every shape is made in this folder. */
export const lazy = (shape: Shape): LazyShape => shape as LazyShape;

export const isPlainlyEmpty = (shape: Shape): boolean => lazy(shape).flat && shape.branches.length === 0;
