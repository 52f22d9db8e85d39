import { nounsOf, onlyLooks } from "../model/deeds.js";
import { shareAny } from "../model/words.js";
import { makes } from "../propose/origins.js";
import { wasStoodIn } from "../read/served.js";
import type { Exchange, Step } from "../scenario.js";
import { Random } from "../values/random.js";
import { asSteps, inOrder, touching, withHistory, withMakers, writesBefore } from "./lineage.js";
import type { Suspect, Trial, Workplace } from "./trial.js";

const WRITES_REPLAYED = 400;
/** A read this soon after a write was made to read it back. */
const READ_BACK_CALLS = 12;
const ELSEWHERE = 3;
const KIN_REPLAYED = 8;

/** The evidence with what is known to lie behind it. A secret that an answer gave is fetched again, since it can't be saved. */
export function likeliest(
  { known, lab }: Workplace,
  { evidence, tool, compared, violation }: Suspect,
  holdsSecret: boolean,
): Step[] {
  // The stand-in keeps nothing, so what it answered needs no write before it.
  if (!holdsSecret && evidence.every(wasStoodIn)) return asSteps(known, evidence);
  const first = evidence[0] as Exchange;
  const chain =
    compared || violation.severity === "warning"
      ? withMakers(known, evidence, holdsSecret ? readsOf(known) : [])
      : withHistory(known, evidence, holdsSecret ? readsOf(known) : []);
  const latest = writesBefore(known, first).at(-1);
  // Where the server keeps what was written, no replay can tell whether a listing needs the write before it.
  const isReadBack =
    latest && first.serial - latest.serial <= READ_BACK_CALLS && known.of(latest.tool).shownBy.has(tool);
  const needsIt = !lab.forgets && !compared && isReadBack && chain.length === evidence.length;
  return asSteps(known, needsIt ? withMakers(known, [latest, ...evidence]) : chain);
}

const readsOf = (known: Workplace["known"]): Exchange[] =>
  inOrder(known.tools.flatMap((tool) => (tool.writes ? [] : known.of(tool).successes)));

/** Other scenarios that may show the fault on a fresh session, shortest first. */
export async function* alternatives(trial: Trial, first: Step[]): AsyncIterable<Step[]> {
  const { known, lab } = trial.place;
  const { evidence, check, tool, compared } = trial.suspect;
  if (!lab.forgets && check.elsewhere) {
    const focus = { tool, known, random: new Random(0, tool.name) };
    for (let tries = 0; tries < ELSEWHERE; tries++) yield check.elsewhere(first, focus);
  }
  if (!lab.reopens) return;

  // A relation's evidence opens with the writes behind its rows, and others may have come between.
  const since = compared && onlyLooks(tool) ? evidence.filter((one) => one.tool === tool) : evidence;
  const writes = suspectWrites(known, since.length > 0 ? since : evidence).filter((write) => !evidence.includes(write));
  const after = (some: Exchange[]): Step[] => asSteps(known, withHistory(known, inOrder([...some, ...evidence])));
  if (writes.length > 0) yield after(writes.slice(-1));
  // The server's own ids may be others each time that it starts.
  const sourced = asSteps(known, withHistory(known, evidence, readsOf(known)));
  if (sourced.length > first.length) yield sourced;
  if (writes.length < 2) return;
  const all = asSteps(known, inOrder([...writes, ...evidence]));
  if (compared) {
    // Rows that a finding doesn't show may be what pushes others off a page.
    const isKin = (write: Exchange): boolean =>
      makes(write.tool, known) && shareAny(nounsOf(write.tool), nounsOf(tool));
    const kin = writes.filter(isKin).slice(-KIN_REPLAYED);
    if (kin.length > 1) yield asSteps(known, withMakers(known, inOrder([...kin, ...evidence])));
    return yield all;
  }

  // One session can say which write does it, if the failing call is made after each.
  const failing = all.at(-1) as Step;
  let played = 0;
  const until = (exchange: Exchange): boolean => ++played % 2 === 0 && trial.seenIn(exchange) !== undefined;
  if (
    !(await trial.afresh(
      all.slice(0, -1).flatMap((write) => [write, failing]),
      { until },
    ))
  )
    return;
  const culprit = Math.ceil(played / 2);
  yield after(writes.slice(culprit - 1, culprit));
  yield [...all.slice(0, culprit), failing];
}

/** The latest writes, and the latest about the same things as the evidence, with all that they rest on. */
function suspectWrites(known: Workplace["known"], evidence: Exchange[]): Exchange[] {
  const all = writesBefore(known, evidence[0] as Exchange);
  if (all.length <= WRITES_REPLAYED) return all;
  const chain = withMakers(known, evidence);
  const half = -WRITES_REPLAYED / 2;
  const some = inOrder([...chain, ...touching(known, chain, all).slice(half), ...all.slice(half)]);
  return some.filter((write) => !evidence.includes(write));
}

/** For a death that the call which met it doesn't explain: ever more of the calls before it. */
export function* beforeDeath({ place: { known } }: Trial, recent: readonly Exchange[]): Iterable<Step[]> {
  for (const count of [2, 16, recent.length]) yield asSteps(known, withMakers(known, recent.slice(-count)));
}
