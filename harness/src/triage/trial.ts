import type { Check, Shown, Violation } from "../checks/check.js";
import { inspect, judge, partsOf } from "../checks/judging.js";
import type { Knowledge } from "../learn/knowledge.js";
import type { ToolModel } from "../model/tool.js";
import type { Caller } from "../play/caller.js";
import { noteSwaps, type Swaps, swapped } from "../play/links.js";
import { type Manner, play } from "../play/play.js";
import type { Exchange, Step } from "../scenario.js";
import type { Session } from "../subject.js";
import { markersIn, withMarkersRenewed } from "../values/markers.js";
import type { Lab } from "./lab.js";

/** While a hang is shrunk, this long without an answer counts as one. The result is then given the whole limit. */
const BRIEF_MS = 500;

export interface Workplace {
  lab: Lab;
  caller: Caller;
  known: Knowledge;
}

/** A violation that is yet to be believed. */
export interface Suspect {
  check: Check;
  tool: ToolModel;
  violation: Violation;
  evidence: Exchange[];
  /** Whether `judge` found it, rather than `inspect`. */
  compared: boolean;
}

/** Steps, and the violation that they showed. */
export interface Showing {
  tool: ToolModel;
  violation: Violation;
  steps: Step[];
}

let replays = 0;

const looksIn = (evidence: Exchange[]): number => evidence.filter(({ tool }) => !tool.writes).length;

/** Plays steps in the lab, to see whether they show one suspect's fault again. */
export class Trial {
  /** How many plays have been waited on in vain. */
  hangs = 0;
  /** Set once a death has turned out not to be the doing of the call that met it. */
  anyTool = false;
  /** The steps that the bench showed the fault for, when it was fresh. */
  #proven: Step[] | undefined;

  constructor(
    readonly place: Workplace,
    readonly suspect: Suspect,
  ) {}

  /** On the bench, which may hold what earlier plays wrote. Quick, and not to be trusted. */
  async here(steps: Step[]): Promise<Showing | undefined> {
    const { lab, caller } = this.place;
    if (caller.rules.signal?.aborted) return undefined;
    const limitMs =
      this.suspect.violation.harm === "hang" ? Math.min(BRIEF_MS, caller.rules.limitMs(this.suspect.tool)) : undefined;
    return this.#play(await lab.bench(), steps, steps, { anew: true, limitMs });
  }

  /** Forgets that the bench has shown the fault, so that the next fresh session is a new one. */
  doubt(): void {
    this.#proven = undefined;
  }

  /** On a fresh session. `bare` leaves out the check's controls. */
  async afresh(
    steps: Step[],
    { bare = false, until }: { bare?: boolean; until?: Manner["until"] } = {},
  ): Promise<Showing | undefined> {
    const { lab, known, caller } = this.place;
    if (caller.rules.signal?.aborted) return undefined;
    const { check, tool, violation, compared } = this.suspect;
    const played = (compared && !bare && check.controls?.(steps, tool, known)) || steps;
    if (!until && (await this.#isProven(steps))) return this.here(steps);
    for (let tries = compared ? (check.tries ?? 1) : 1; tries > 0; tries--) {
      this.#proven = undefined;
      // A read that was answered soundly may yet end the process.
      const mayReuse = lab.isFresh && !violation.ofServer && violation.harm !== "death";
      const session = await (mayReuse ? lab.bench() : lab.fresh());
      const showing = await this.#play(session, steps, played, { anew: !lab.forgets, until });
      if (showing) return showing;
    }
    return undefined;
  }

  /** The violation that this exchange shows, if it is the suspect's. */
  seenIn(exchange: Exchange): Violation | undefined {
    const { check, tool, violation } = this.suspect;
    const again =
      this.anyTool || violation.ofServer || exchange.tool === tool
        ? inspect(check, partsOf(exchange).at(violation.ofServer ? -1 : 0) ?? exchange, this.place.known)
        : undefined;
    const isLate = exchange.outcome.faults?.some(({ earlier }) => earlier);
    return again?.cause === violation.cause && (this.anyTool || !isLate) ? again : undefined;
  }

  /** Whether the steps differ from those that a fresh bench showed only in a last read, which has not harmed the bench. */
  async #isProven(steps: Step[]): Promise<boolean> {
    const { tool } = this.suspect;
    const leadOf = (some: Step[] | undefined): string => JSON.stringify(some?.slice(0, -1));
    if (tool.writes || leadOf(this.#proven) !== leadOf(steps)) return false;
    const sound = steps.length === 1 && this.place.known.of(tool).successes.find((success) => !this.seenIn(success));
    return !sound || !(await this.here([sound.step]));
  }

  async #play(
    session: Session,
    steps: Step[],
    played: Step[],
    { anew, ...manner }: Manner & { anew: boolean },
  ): Promise<Showing | undefined> {
    const { caller, known, lab } = this.place;
    const { check, tool, violation, compared } = this.suspect;
    const until = manner.until ?? ((exchange) => !compared && this.seenIn(exchange) !== undefined);
    const wasFresh = lab.isFresh;
    const exchanges = await play(caller, session, anew ? renewed(known, played) : played, {
      ...manner,
      until,
      settle: this.anyTool,
    });
    // What a replay makes stays on the server, where a later finding may rest on it.
    if (!lab.forgets) for (const one of exchanges) if (one.tool.writes && one.worked) known.noteWrite(one);
    if (exchanges.some(({ outcome }) => outcome.kind === "timed-out")) this.hangs++;

    const isSoundRead = (one: Exchange): boolean =>
      !compared &&
      !one.tool.writes &&
      !this.seenIn(one) &&
      one.outcome.kind !== "crashed" &&
      one.outcome.kind !== "timed-out";
    lab.use(exchanges.every(isSoundRead) ? exchanges.length : undefined);

    const current = (some: Step[]): Step[] => (anew ? some : rebased(known, some, exchanges));
    if (compared) {
      // A relation that shows without one of its calls would leave that call in the finding, saying nothing.
      const isLess = ({ severity, evidence }: Shown): boolean =>
        check.covers !== undefined &&
        (severity !== violation.severity || (played === steps && looksIn(evidence) < looksIn(this.suspect.evidence)));
      const found = exchanges.length === played.length ? judge(check, exchanges, tool, known) : undefined;
      const again = found
        ?.filter((one) => one.cause === violation.cause && !isLess(one))
        .sort((a, b) => a.severity.localeCompare(b.severity))[0];
      return again && { tool, violation: again, steps: current(steps) };
    }
    const index = exchanges.findIndex((exchange) => this.seenIn(exchange));
    const failing = exchanges[index];
    if (!failing) return undefined;
    // A thing that couldn't be made anew leaves the later steps to act on its broken twin from before.
    if (anew && exchanges.slice(0, index).some((one) => one.step.gave && !one.worked)) return undefined;
    const shown = current(steps.slice(0, index + 1));
    if (wasFresh && !violation.harm && !violation.ofServer && !manner.until) this.#proven = shown;
    return { tool: failing.tool, violation: this.seenIn(failing) as Violation, steps: shown };
  }
}

/** The same steps with new names for what they make, since the session may still hold the old ones. */
export function renewed(known: Knowledge, steps: Step[]): Step[] {
  const seen = new Set<string>();
  const own = new Set<string>();
  for (const { tool, input } of steps) {
    for (const marker of markersIn(input))
      if (seen.size < seen.add(marker).size && known.named(tool)?.writes) own.add(marker);
  }
  const salt = `replay ${++replays}`;
  return own.size === 0 ? steps : steps.map((step) => ({ ...step, input: withMarkersRenewed(step.input, own, salt) }));
}

/** The steps with the ids that a fresh session gave, so that they can be made by hand as they stand. */
function rebased(known: Knowledge, steps: Step[], exchanges: Exchange[]): Step[] {
  const swaps: Swaps = new Map();
  for (const exchange of exchanges.toReversed()) noteSwaps(swaps, exchange.step, exchange);
  return steps.map((step) => {
    const tool = known.named(step.tool) as ToolModel;
    const gave = step.gave && Object.entries(step.gave).map(([at, old]) => [at, swaps.get(String(old)) ?? old]);
    return { ...step, input: swapped(tool, step.input, swaps), ...(gave && { gave: Object.fromEntries(gave) }) };
  });
}
