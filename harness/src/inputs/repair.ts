import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import { withoutValues } from "../text/cause.js";
import { ground, type Proposal } from "./ground.js";
import { leavesOf, withProperty } from "./leaves.js";

const MAX_CAUSES = 20;
const TRIES = 5;
const PLAINEST = ["", 1];

/** The way to a tool's first success. Each new kind of refusal shows that some field got through, and which didn't. */
export class Repairs {
  readonly #causes = new Set<string>();
  readonly #pending: Iterator<Proposal, undefined>[] = [];

  note({ target, input, text }: Exchange): void {
    const cause = withoutValues(text, input);
    if (this.#causes.has(cause) || this.#causes.size >= MAX_CAUSES) return;
    const isBlamed = ({ at, value }: { at: string; value: Json }): boolean =>
      [String(value), target.fields.get(at)?.name ?? ""].some((word) => word.length > 2 && text.includes(word));
    const blamed = new Set(
      leavesOf(input)
        .filter(isBlamed)
        .map(({ at }) => at),
    );
    if (blamed.size === 0) return;
    this.#causes.add(cause);
    this.#pending.push(mended(target, input, blamed));
  }

  /** The latest refusal is the furthest that a call has got. */
  next(): Proposal | undefined {
    while (this.#pending.length > 0) {
      const proposal = this.#pending.at(-1)?.next().value;
      if (proposal) return proposal;
      this.#pending.pop();
    }
    return undefined;
  }
}

/** The same input with only the blamed fields changed: left out, made as plain as can be, or given known values. */
function* mended(target: Target, input: Json, blamed: Set<string>): Generator<Proposal, undefined> {
  for (const at of blamed) {
    const choices = target.fields.get(at)?.choices.slice(0, TRIES) ?? [];
    for (const value of [undefined, ...(choices.length > 0 ? choices : PLAINEST)])
      yield { input: withProperty(input, at, value) };
  }
  for (let tried = 0; tried < TRIES; tried++) yield ground(target, input, { wanted: ({ at }) => blamed.has(at) });
}
