import type { Finding } from "../report.js";
import type { Exchange, Step } from "../scenario.js";
import { alternatives, beforeDeath } from "./hypotheses.js";
import { isLinked, Shrinker } from "./shrink.js";
import { type Showing, type Suspect, Trial, type Workplace } from "./trial.js";

/** Tries on the bench for the failing call, for one that is only a warning, and for each step before it. */
const TRIES = { error: 150, warning: 40, step: 25 };
const SHRINKING_MS = 3_000;
const HANGS_WAITED = 4;
/** Each of these opens a session. */
const FRESH_TRIES = { steps: 24, input: 5 };
/** A step that is shorter than this isn't worth a session to shrink. */
const SHORT_INPUT = 150;
/** A fault that takes more steps than this comes of their number, and of no input. */
const MAX_STEPS = 16;
/** A fault that comes by chance is unlikely to come this often in a row. */
const REPEATS = 2;

export interface Verdict extends Showing {
  /** Absent from a warning, which needs no confirming. */
  confirmed?: Finding["confirmed"];
}

export interface Context {
  /** The latest calls of the session being explored. */
  recent: readonly Exchange[];
  /** The evidence, after what is known to lie behind it. */
  steps: Step[];
  /** Whether another tool's error of this cause is confirmed. The session that showed it then serves for this one too. */
  isEcho: boolean;
  /** Whether time is short, so that a warning isn't worth shrinking. */
  isLate: boolean;
}

/** Shrinks a suspect, and confirms it if it is an error. One that a comparison found, and that doesn't repeat, was chance. */
export async function triage(
  place: Workplace,
  suspect: Suspect,
  { recent, steps, isEcho, isLate }: Context,
): Promise<Verdict | undefined> {
  const { tool, violation, compared } = suspect;
  const trial = new Trial(place, suspect);
  const asSeen = { tool, violation, steps };
  if (violation.severity === "warning" && (compared || violation.harm || isLate)) return asSeen;

  const echo = isEcho && violation.severity === "error" ? await trial.here(steps) : undefined;
  if (echo?.violation.severity === "error") {
    const small = compared && suspect.check.shrinks ? echo : await shrinkOnBench(trial, echo, TRIES.step);
    return { ...small, confirmed: "fresh" };
  }

  // Most faults need no step before them. A warning is taken at the bench's word for that, and an error is tried afresh.
  const last = steps.slice(-1);
  const isAlone =
    steps.length > 1 &&
    !isLinked(steps, steps.length - 1) &&
    !compared &&
    !violation.harm &&
    (place.lab.forgets || violation.severity === "warning");
  const first =
    compared || violation.ofServer ? undefined : (isAlone && (await trial.here(last))) || (await trial.here(steps));
  const small = first && (await shrinkOnBench(trial, first));
  if ((small ?? asSeen).violation.severity === "warning" && violation.severity === "warning") return small ?? asSeen;

  const showing = await confirm(trial, small?.steps, steps, recent);
  if (showing && showing.steps.length <= MAX_STEPS)
    return { ...showing, confirmed: place.lab.reopens ? "fresh" : "in-place" };
  return compared ? undefined : { ...asSeen, steps: [], confirmed: "no" };
}

async function confirm(
  trial: Trial,
  small: Step[] | undefined,
  likely: Step[],
  recent: readonly Exchange[],
): Promise<Showing | undefined> {
  const tried: Step[][] = [];
  const attempt = async (steps: Step[]): Promise<Showing | undefined> => {
    if (tried.some((other) => JSON.stringify(other) === JSON.stringify(steps))) return undefined;
    tried.push(steps);
    const showing = await trial.afresh(steps);
    return showing && (await repeats(trial, showing)) ? minimise(trial, showing, steps === small) : undefined;
  };
  let showing = (small && (await attempt(small))) ?? (await attempt(likely));
  const { harm } = trial.suspect.violation;
  showing ??= harm === "death" ? await traceDeath(trial, recent) : undefined;
  if (showing) return showing;
  for await (const steps of alternatives(trial, likely)) {
    showing = await attempt(steps);
    // A call that hangs only after others is worth one more wait.
    if (showing || harm === "hang") break;
  }
  return showing;
}

async function repeats(trial: Trial, { steps, violation }: Showing): Promise<boolean> {
  if (trial.suspect.compared || violation.harm || violation.ofServer) return true;
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    if (await trial.here(steps)) continue;
    trial.doubt();
    if (!(await trial.afresh(steps))) return false;
  }
  return true;
}

/** What the bench suggests has to stand on a fresh session too. What the bench can't judge is tried only there. */
async function minimise(trial: Trial, confirmed: Showing, isShrunk: boolean): Promise<Showing> {
  const { check, compared } = trial.suspect;
  if (check.shrinks === "nothing" || confirmed.violation.ofServer) return confirmed;
  const verified = async (small: Showing, safe: Showing): Promise<Showing> =>
    JSON.stringify(small.steps) === JSON.stringify(safe.steps) ? safe : ((await trial.afresh(small.steps)) ?? safe);
  const best = isShrunk || check.shrinks ? confirmed : await verified(await shrinkOnBench(trial, confirmed), confirmed);
  if (!trial.place.lab.forgets || best.violation.harm === "hang") return best;

  const floor = compared ? trial.suspect.evidence.length : 2;
  const mayBeFewer = check.shrinks ? best.steps.length > 3 : best.steps.length > floor;
  const small = await shrinkAfresh(trial, best, mayBeFewer);
  return compared && check.controls ? verified(small, best) : small;
}

async function shrinkOnBench(trial: Trial, start: Showing, tries?: number): Promise<Showing> {
  const { known, caller } = trial.place;
  const { compared, evidence } = trial.suspect;
  const deadline = performance.now() + SHRINKING_MS;
  const mayGoOn = (): boolean =>
    performance.now() < deadline && trial.hangs < HANGS_WAITED && !caller.rules.signal?.aborted;
  const shrinker = new Shrinker(start, known, (steps) => trial.here(steps), mayGoOn);
  const leading = (steps: Step[]): number => steps.length - (compared ? evidence.length : 1);
  await shrinker.dropSteps((steps, index) => index < leading(steps) && isLinked(steps, index));
  for (let index = shrinker.best.steps.length - 1; index >= 0; index--) {
    const { steps, violation } = shrinker.best;
    const isEvidence = index >= leading(steps);
    // A write that the rest don't name has done its harm to the bench for good, whatever is sent in its place.
    const isLasting =
      !isLinked(steps, index) && known.named(steps[index]?.tool ?? "")?.writes && index < steps.length - 1;
    if (!isLasting && !violation.isSmallest)
      await shrinker.shrinkInput(index, isEvidence && !compared ? (tries ?? TRIES[violation.severity]) : TRIES.step);
  }
  await shrinker.shrinkBy((steps) => trial.suspect.check.smaller?.(steps, known) ?? [], TRIES.warning);
  return shrinker.best;
}

async function shrinkAfresh(trial: Trial, start: Showing, mayBeFewer: boolean): Promise<Showing> {
  const { known, caller } = trial.place;
  let left = FRESH_TRIES.steps;
  const shows = (steps: Step[]): Promise<Showing | undefined> => {
    left--;
    return trial.afresh(steps, { bare: true });
  };
  const shrinker = new Shrinker(start, known, shows, () => left > 0 && !caller.rules.signal?.aborted);
  const isSettled = (steps: Step[], index: number): boolean =>
    !trial.anyTool &&
    !trial.suspect.check.shrinks &&
    (index === steps.length - 1 || (steps.length <= 4 && isLinked(steps, index)));
  if (mayBeFewer) await shrinker.dropSteps((steps, index) => !isSettled(steps, index));
  for (const [index, { input }] of trial.suspect.check.shrinks ? [] : shrinker.best.steps.entries()) {
    const isBulky =
      !isLinked(shrinker.best.steps, index) &&
      JSON.stringify(input).length > SHORT_INPUT &&
      index < shrinker.best.steps.length - 1;
    if (isBulky || trial.anyTool) await shrinker.shrinkInput(index, FRESH_TRIES.input);
  }
  return shrinker.best;
}

/** Finds the call after whose answer the process ends. */
async function traceDeath(trial: Trial, recent: readonly Exchange[]): Promise<Showing | undefined> {
  trial.anyTool = true;
  for (const steps of beforeDeath(trial, recent)) {
    const showing = await trial.afresh(steps);
    if (showing) return shrinkAfresh(trial, showing, true);
  }
  trial.anyTool = false;
  return undefined;
}
