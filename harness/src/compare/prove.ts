import type { Step } from "../scenario.js";
import { Shrinker } from "../triage/shrink.js";
import { isHarmed } from "./follow.js";
import { guesses, type Scope } from "./guesses.js";
import { type Court, Hearing, type Witness } from "./hearing.js";
import { races } from "./races.js";
import type { Suspect } from "./suspects.js";
import type { Tape } from "./tape.js";

/** Tries at smaller steps: on sessions that are open, and where each needs a fresh pair. */
const TRIES = { here: 80, afresh: 12 };
/** How often a witness must show on fresh sessions: of a tool that never varies, of one that does, and where it does. */
const SHOWINGS = { quiet: 1, noisy: 2, shaky: 5 };

interface Effort extends Pick<Scope, "omits"> {
  /** Whether the two sides already held different things, for a known reason, when it first showed. */
  hasParted: boolean;
  /** Whether steps show a difference that has a witness already, so that they need no shrinking. */
  isKnown(witness: Witness): boolean;
}

/** The fewest and smallest steps that show a suspect on fresh sessions, if any do. */
export async function prove(court: Court, tape: Tape, suspect: Suspect, effort: Effort): Promise<Witness | undefined> {
  const { noise, pairs, judges } = court;
  const hearing = new Hearing(court, suspect);
  const isRace = suspect.sign.failed !== undefined && races(suspect.sign.failed.check);
  const isShaky = noise.touches(suspect.tool.name, suspect.sign) || isRace;
  const writes = (steps: Step[]): boolean => steps.some(({ tool }) => judges.known.named(tool)?.writes);
  const needed = isShaky
    ? SHOWINGS.shaky
    : noise.isQuiet(suspect.tool.name) && pairs.forgets
      ? SHOWINGS.quiet
      : SHOWINGS.noisy;
  // Where sessions share a store, each play has names of its own, so no two answers are the same.
  const mayWaver = isShaky || (needed > 1 && pairs.forgets);

  async function confirmed(steps: Step[], times: number, last?: Witness): Promise<Witness | undefined> {
    const witness = await hearing.afresh(steps);
    // Two draws of a random figure differ nearly every time, so the old version must also agree with itself.
    if (!witness || (mayWaver && last && hearing.wavers(last, witness))) return undefined;
    return times > 1 ? confirmed(steps, times - 1, witness) : witness;
  }

  async function shrunk(
    from: Witness,
    shows: (steps: Step[]) => Promise<Witness | undefined>,
    tries: number,
  ): Promise<Step[]> {
    const { tool, sign, compared } = suspect;
    const violation = { cause: sign.key, severity: "error" as const, message: "" };
    const how = compared ? sign.failed?.check.shrinks : undefined;
    const attempt = async (steps: Step[]) => {
      tries--;
      return (await shows(steps)) && { tool, violation, steps };
    };
    const shrinker = new Shrinker(
      { tool, violation, steps: from.steps },
      judges.known,
      attempt,
      () => tries > 0 && !court.caller.rules.signal?.aborted,
    );
    // A check may need its own calls as they are, but not all that leads up to them.
    const kept = how === "nothing" ? (suspect.showings[0]?.length ?? 0) : Number(!compared);
    const dropSteps = () => shrinker.dropSteps((steps, index) => index < steps.length - kept);
    if (!isRace) await dropSteps();
    for (let index = shrinker.best.steps.length - 1; index >= 0 && !how; index--)
      await shrinker.shrinkInput(index, tries);
    // A smaller input may no longer name what a step made.
    if (!how) await dropSteps();
    return shrinker.best.steps;
  }

  for (const guess of guesses(judges.known, tape, suspect, { ...effort, digs: !effort.hasParted && !isShaky })) {
    // Most of these only follow from the parting, and a pair that is open is enough to see that.
    if (effort.hasParted && (await hearing.clearsHere(guess, tape))) continue;
    // A read leaves the pair fresh, so it costs nothing to see whether it needs the writes at all.
    const isRead = guess.length > 1 && !suspect.compared && !suspect.tool.writes && !suspect.sign.failed;
    const first = (isRead && (await hearing.afresh(guess.slice(-1)))) || (await hearing.afresh(guess));
    if (!first) continue;
    if (!isShaky && effort.isKnown(first)) return first;
    if (mayWaver && !(await confirmed(first.steps, 1, first))) continue;
    if (writes(first.steps)) pairs.prepare();
    const small = await shrunk(
      first,
      (steps) => hearing.here(steps, writes(first.steps)),
      isHarmed(first.old) || isHarmed(first.now) ? TRIES.afresh : TRIES.here,
    );
    const isNew = small !== first.steps;
    const witness = isNew
      ? await confirmed(small, needed)
      : needed > 1
        ? await confirmed(small, needed - 1, first)
        : first;
    if (witness && (isNew || first.steps.length <= 2)) return witness;
    if (!witness && (!isNew || !writes(first.steps))) return undefined;
    // The used pair showed it only for what it held, or showed nothing for the same reason.
    const sure = await shrunk(first, (steps) => hearing.afresh(steps), TRIES.afresh);
    return confirmed(sure, needed);
  }
  return undefined;
}
