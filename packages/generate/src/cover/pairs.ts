import type { Json, ObjectBranch, Scalar } from "@toolpact/schema/internal";
import { layoutOf } from "../make/layout.js";

const MAX_FIELDS = 24;
const MAX_MEMBERS = 12;

/** The pairs of enum and boolean values, across an object's properties, that no value has held yet. */
export class Pairs {
  readonly #fields: { name: string; values: Scalar[] }[];
  /** Whether each pair was seen, by the numbers of its two choices. */
  readonly #seen: Uint8Array;
  #left = 0;

  constructor(branch: ObjectBranch) {
    this.#fields = layoutOf(branch)
      .fields.filter(({ shape }) => shape.branches.every(({ kind }) => kind === "enum"))
      .map(({ name, shape }) => ({
        name,
        values: shape.branches.flatMap((one) => (one.kind === "enum" ? one.values : [])),
      }))
      .filter(({ values }) => values.length > 1 && values.length <= MAX_MEMBERS)
      .slice(0, MAX_FIELDS);
    this.#seen = new Uint8Array((this.#fields.length * MAX_MEMBERS) ** 2);
    let earlier = 0;
    for (const { values } of this.#fields) {
      this.#left += earlier * values.length;
      earlier += values.length;
    }
  }

  get done(): boolean {
    return this.#left === 0;
  }

  /** Chooses the properties that aren't chosen yet, so as to hold as many new pairs as it can, and at least one. */
  complete(members: Map<string, Json | undefined>): void {
    if (this.done) return;
    const chosen = this.#fields.map(({ name, values }) => values.indexOf(members.get(name) as Scalar));
    if (chosen.every((index) => index < 0)) this.#startWithUnseen(chosen);
    for (const [field, { name, values }] of this.#fields.entries()) {
      if ((chosen[field] ?? 0) < 0) {
        const gains = values.map(
          (_, index) =>
            chosen.filter((other, at) => other >= 0 && !this.#seen[this.#slot(field, index, at, other)]).length,
        );
        chosen[field] = gains.indexOf(Math.max(...gains));
      }
      members.set(name, values[chosen[field] ?? 0]);
    }
    for (const [a, x] of chosen.entries()) {
      for (let b = 0; b < a; b++) {
        const slot = this.#slot(a, x, b, chosen[b] ?? 0);
        if (!this.#seen[slot]) this.#left--;
        this.#seen[slot] = 1;
      }
    }
  }

  #startWithUnseen(chosen: number[]): void {
    for (const [a, { values }] of this.#fields.entries()) {
      for (const [b, earlier] of this.#fields.slice(0, a).entries()) {
        for (let pair = 0; pair < values.length * earlier.values.length; pair++) {
          const [x, y] = [pair % values.length, Math.floor(pair / values.length)];
          if (this.#seen[this.#slot(a, x, b, y)]) continue;
          chosen[a] = x;
          chosen[b] = y;
          return;
        }
      }
    }
  }

  #slot(a: number, x: number, b: number, y: number): number {
    const [one, other] = [a * MAX_MEMBERS + x, b * MAX_MEMBERS + y];
    return Math.max(one, other) * this.#fields.length * MAX_MEMBERS + Math.min(one, other);
  }
}
