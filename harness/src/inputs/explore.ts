import { exercise } from "../engine/exercise.js";
import type { Target } from "../engine/target.js";
import type { Proposal } from "./ground.js";
import { byChance, oneAtATime, packed } from "./lanes.js";
import { findKeys } from "./reach.js";
import { sweep } from "./sweep.js";

/** How many random inputs in a row may be too costly to send before the tool is left alone. */
const MAX_SKIPS = 200;
const CHANCE_EVERY = 3;

type Lane = () => Proposal | undefined;

const progress = new WeakMap<Target, Lane[]>();

/** Spends a tool's inputs up to `share`. The planned lanes take turns, so that none starves; chance has the rest. */
export async function explore(target: Target, share: number): Promise<void> {
  const { supply } = target;
  const isNew = ({ input }: Proposal): boolean => target.accepts(input) && supply.claim(input);
  const lanes = progress.get(target) ?? lanesFor(target);
  progress.set(target, lanes);

  for (let round = 1, busy = true; busy && target.within(share); round++) {
    await findKeys(target, share);
    busy = false;
    for (const lane of lanes) {
      if (!target.within(share)) return;
      let proposal = lane();
      while (proposal && !isNew(proposal)) proposal = lane();
      busy ||= proposal !== undefined;
      if (proposal) await exercise(target, proposal);
    }
    const chosen = round % CHANCE_EVERY === 0 && target.within(share) && byChance(target);
    if (chosen && isNew(chosen)) await exercise(target, chosen);
  }

  for (let skips = 0; skips < MAX_SKIPS && target.within(share); ) {
    skips = (await exercise(target, byChance(target))) ? 0 : skips + 1;
  }
}

/** Once the state has changed, an old input may give a new answer. */
export function startOver(target: Target): void {
  progress.delete(target);
  target.supply.forgetTried();
}

function lanesFor(target: Target): Lane[] {
  const follow = (open: (target: Target) => Iterable<Proposal>, ready: () => boolean): Lane => {
    let proposals: Iterator<Proposal, undefined> | undefined;
    return () => {
      if (ready()) proposals ??= open(target)[Symbol.iterator]();
      return proposals?.next().value;
    };
  };
  return [follow(packed, () => true), follow(oneAtATime, () => target.reached), sweep(target)];
}
