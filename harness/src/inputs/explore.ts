import { exercise } from "../engine/exercise.js";
import type { Target } from "../engine/target.js";
import type { Proposal } from "./ground.js";
import { byChance, crossed, oneAtATime, packed } from "./lanes.js";
import { findKeys } from "./reach.js";
import { sweep } from "./sweep.js";

/** How many random inputs in a row may be too costly to send before the tool is left alone. */
const MAX_SKIPS = 200;
const CHANCE_EVERY = 3;

type Lane = () => Proposal | undefined;

const progress = new WeakMap<Target, { planned: Lane[]; spare: Lane }>();

/** Spends a tool's inputs on the planned lanes, up to `share`. They take turns, so that none starves. */
export async function explore(target: Target, share: number): Promise<void> {
  const { planned } = lanesOf(target);
  for (let round = 1, busy = true; busy && target.within(share); round++) {
    await findKeys(target, share);
    busy = false;
    for (const lane of planned) {
      const proposal = target.within(share) ? nextNew(target, lane) : undefined;
      busy ||= proposal !== undefined;
      if (proposal) await exercise(target, proposal);
    }
    const chosen = round % CHANCE_EVERY === 0 && target.within(share) && byChance(target);
    if (chosen && isNew(target, chosen)) await exercise(target, chosen);
  }
}

/** Spends what is left of `share` once every call is counted, those made for shrinking and comparing too. */
export async function fill(target: Target, share: number): Promise<void> {
  await explore(target, share);
  const { spare } = lanesOf(target);
  const hasRoom = (): boolean => target.within(share) && target.calls < share * target.run.runs && !target.heavy;
  for (let turn = 0, skips = 0; skips < MAX_SKIPS && hasRoom(); turn++) {
    const proposal = (turn % CHANCE_EVERY > 0 && nextNew(target, spare)) || byChance(target);
    skips = (await exercise(target, proposal)) ? 0 : skips + 1;
  }
}

/** Once the state has changed, an old input may give a new answer. */
export function startOver(target: Target): void {
  progress.delete(target);
  target.supply.forgetTried();
}

const isNew = (target: Target, { input }: Proposal): boolean => target.accepts(input) && target.supply.claim(input);

function nextNew(target: Target, lane: Lane): Proposal | undefined {
  let proposal = lane();
  while (proposal && !isNew(target, proposal)) proposal = lane();
  return proposal;
}

function lanesOf(target: Target): { planned: Lane[]; spare: Lane } {
  const follow = (open: (target: Target) => Iterable<Proposal>, needsSuccess: boolean): Lane => {
    let proposals: Iterator<Proposal, undefined> | undefined;
    return () => {
      if (target.reached || !needsSuccess) proposals ??= open(target)[Symbol.iterator]();
      return proposals?.next().value;
    };
  };
  const lanes = progress.get(target) ?? {
    planned: [
      follow(packed, false),
      follow(oneAtATime, true),
      sweep(target),
      () => (target.reached ? undefined : target.repairs.next()),
    ],
    spare: follow(crossed, true),
  };
  progress.set(target, lanes);
  return lanes;
}
