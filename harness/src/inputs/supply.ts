import type { Json } from "@toolpact/core";
import { arbitraryFor, coveringValues } from "@toolpact/generate";
import fc from "fast-check";
import type { Target } from "../engine/target.js";
import { leavesOf, mapBranches, objectOf } from "./leaves.js";

const BATCH = 50;
const TRIED_KEPT = 2_000;

/** Valid inputs that know nothing of the server. */
export class Supply {
  readonly covering: Json[];
  /** Two shapes to fill in: one with as few fields as may be, and one with as many. Lists hold one item. */
  readonly shapes: { least: Json; most: Json };
  readonly #target: Target;
  readonly #tried = new Set<string>();
  #arbitrary: fc.Arbitrary<unknown> | undefined;
  #batch: Json[] = [];

  constructor(target: Target) {
    this.#target = target;
    this.covering = coveringValues(target.schema, { seed: target.run.seed });
    const full = this.covering[1] ?? this.covering[0] ?? {};
    const breadth = (value: Json): number =>
      new Set(leavesOf(value).flatMap(({ at, value }) => (value !== null && target.fields.has(at) ? at : []))).size;
    const widest = this.covering.reduce((best, value) => (breadth(value) > breadth(best) ? value : best), full);
    const valid = (value: Json): Json | undefined => (target.accepts(value) ? value : undefined);
    const most =
      valid(mapBranches(widest, (branch, at) => (Array.isArray(branch) ? this.#shortened(branch, at) : branch))) ??
      widest;
    const least = valid(
      mapBranches(most, (branch, at) => (Array.isArray(branch) ? branch : this.#required(branch, at))),
    );
    this.shapes = { least: least ?? most, most };
  }

  random(): Json {
    const { schema, random } = this.#target;
    if (this.#batch.length === 0) {
      this.#arbitrary ??= arbitraryFor(schema);
      this.#batch = fc.sample(this.#arbitrary, { numRuns: BATCH, seed: Math.floor(random.next() * 2 ** 31) }) as Json[];
    }
    return this.#batch.pop() ?? {};
  }

  /** Whether this input is yet to be tried. From then on it counts as tried. */
  claim(input: Json): boolean {
    const text = JSON.stringify(input);
    if (this.#tried.has(text)) return false;
    if (this.#tried.size < TRIED_KEPT) this.#tried.add(text);
    return true;
  }

  forgetTried(): void {
    this.#tried.clear();
  }

  #shortened(items: Json[], at: string): Json[] {
    const { minItems, prefixItems } = this.#target.fields.get(at)?.schema ?? {};
    return prefixItems ? items : items.slice(0, Number(minItems) || 1);
  }

  #required(value: Json, at: string): Json {
    const isNeeded = ([name]: [string, Json]): boolean =>
      this.#target.fields.get(`${at}/${name}`)?.required ?? at !== "";
    return Object.fromEntries(Object.entries(objectOf(value)).filter(isNeeded));
  }
}
