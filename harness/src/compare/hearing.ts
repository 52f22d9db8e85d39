import { onlyLooks } from "../model/deeds.js";
import type { Caller } from "../play/caller.js";
import { placesIn } from "../play/links.js";
import { play } from "../play/play.js";
import type { Exchange, Step } from "../scenario.js";
import type { Session } from "../subject.js";
import { renewed } from "../triage/trial.js";
import { Aliases } from "./aliases.js";
import { Contrast, type Judges, type Sign } from "./contrast.js";
import type { Noise } from "./noise.js";
import type { Pair, Pairs } from "./pairs.js";
import { errorsIn, type Suspect, type Versions } from "./suspects.js";
import type { Tape } from "./tape.js";
import { works } from "./view.js";

/** While a hang is shrunk, this long without an answer counts as one. The result is then given the whole limit. */
const BRIEF_MS = 700;

export interface Court {
  judges: Judges;
  versions: Versions;
  noise: Noise;
  pairs: Pairs;
  caller: Caller;
}

/** Steps that showed a difference, with what each side made of the one where it showed. */
export interface Witness {
  steps: Step[];
  sign: Sign;
  /** All that differed at that step. */
  signs: Sign[];
  old: Exchange;
  now: Exchange;
  /** What the old version made of every step. */
  track: Exchange[];
}

/** What the old version and the new one made of the same steps. */
type Tracks = [Exchange[], Exchange[]];

/** Plays steps on both versions, to see whether they show one suspect's difference again. */
export class Hearing {
  #plays = 0;

  constructor(
    readonly court: Court,
    readonly suspect: Suspect,
  ) {}

  /** On a pair that may hold what earlier plays wrote. Quick, and not to be trusted. */
  async here(steps: Step[], restsOnWrites: boolean): Promise<Witness | undefined> {
    const { sign, tool } = this.suspect;
    const pair = await this.court.pairs.used();
    const own = renewed(this.court.judges.known, steps);
    // A listing still shows what the earlier plays did, so it is asked first too, and only its news count.
    const looksFirst = restsOnWrites && onlyLooks(tool) && sign.delta !== undefined;
    const limitMs = sign.failed?.violation.harm === "hang" ? BRIEF_MS : undefined;
    const tracks = await this.#play(pair, looksFirst ? [...own.slice(-1), ...own] : own, limitMs);
    const witness = tracks && this.#read(tracks, looksFirst);
    return witness && { ...witness, steps };
  }

  /** Whether, on a pair that may have been used, the steps go as they did on the tape and show no such difference. */
  async clearsHere(steps: Step[], { exchanges }: Tape): Promise<boolean> {
    const { sign, showings } = this.suspect;
    const taped = exchanges[showings[0]?.[0] ?? -1];
    if (!sign.delta || !taped) return false;
    const tracks = await this.#play(await this.court.pairs.used(), renewed(this.court.judges.known, steps));
    const last = tracks?.[0].at(-1);
    return tracks !== undefined && last !== undefined && works(last) === works(taped) && !this.#read(tracks);
  }

  /** On a pair that nothing has been written to, with the calls that a check needs to rule out chance. */
  async afresh(steps: Step[]): Promise<Witness | undefined> {
    const { pairs, judges } = this.court;
    const { compared, sign, tool } = this.suspect;
    const own = pairs.forgets ? steps : renewed(judges.known, steps);
    const controlled = (compared && sign.failed?.check.controls?.(own, tool, judges.known)) || own;
    // What a server does as it starts shows only at its first call.
    const pair = await (sign.failed?.violation.ofServer ? pairs.fresh() : pairs.clean());
    const tracks = await this.#play(pair, controlled);
    const witness = tracks && this.#read(tracks);
    return witness && (controlled === own ? witness : { ...witness, steps });
  }

  /** Whether the old version's answers in two showings differ at the very place in question. */
  wavers(one: Witness, other: Witness): boolean {
    const at = this.suspect.sign.delta?.at;
    if (at === undefined) return false;
    const signs = this.#contrastOf([one.track, other.track], this.court.versions.old).signs(one.old, other.old);
    return signs.some(({ delta }) => delta?.at === at);
  }

  /** All that differs at the last step, on a pair that nothing has been written to. */
  async signsAfresh(steps: Step[]): Promise<Sign[]> {
    const { pairs, judges } = this.court;
    const tracks = await this.#play(await pairs.clean(), pairs.forgets ? steps : renewed(judges.known, steps));
    const [old, now] = tracks?.map((track) => track.at(-1)) ?? [];
    return tracks && old && now ? this.#contrastOf(tracks).signs(old, now) : [];
  }

  async #play(pair: Pair, steps: Step[], limitMs?: number): Promise<Tracks | undefined> {
    const { caller, pairs, judges } = this.court;
    pair.clean &&= !steps.some((step) => judges.known.named(step.tool)?.writes);
    const on = (session: Session): Promise<Exchange[]> => play(caller, session, steps, { limitMs });
    let [old, now]: [Exchange[], Exchange[]] = [[], []];
    if (pairs.forgets) [old, now] = await Promise.all([on(pair.old), on(pair.now)]);
    // Where both may write to one store, the second finds what the first made. So they take turns at going first.
    else if (this.#plays++ % 2 === 0) [old, now] = [await on(pair.old), await on(pair.now)];
    else [now, old] = [await on(pair.now), await on(pair.old)];
    const isWhole = [old, now].every(
      (track) => track.length === steps.length && !track.some(({ withheld }) => withheld),
    );
    return isWhole ? [old, now] : undefined;
  }

  #contrastOf([old, now]: Tracks, speaker = this.court.versions.now): Contrast {
    const { judges, versions, noise } = this.court;
    const aliases = new Aliases();
    for (const [step, exchange] of old.entries()) aliases.learn(exchange, now[step] as Exchange, step);
    return new Contrast(judges, versions.old, speaker, noise.madeUp(aliases.all), noise.variesAt);
  }

  #read(tracks: Tracks, looksFirst = false): Witness | undefined {
    const { judges } = this.court;
    const { sign: sought, compared, tool } = this.suspect;
    const contrast = this.#contrastOf(tracks);
    const [old = [], now = []] = tracks.map((track) => track.slice(Number(looksFirst)));
    const looks = tracks.map(([first]) => first) as [Exchange, Exchange];
    const earlier = looksFirst && contrast.signs(...looks).some(({ key }) => key === sought.key) ? looks : undefined;
    const at = (step: number, sign?: Sign): Witness | undefined => {
      const [one, other] = [old[step] as Exchange, now[step] as Exchange];
      const signs = contrast.signs(one, other, earlier);
      const found = sign ?? signs.find(({ key }) => key === sought.key);
      return found && { steps: asPlayed(old), sign: found, signs, old: one, now: other, track: old };
    };

    if (!compared || !sought.failed) {
      // What follows from an earlier step that only one side carried out is that step's difference, and not another.
      const hasParted = old.slice(0, -1).some((one, step) => works(one) !== works(now[step] as Exchange));
      return hasParted ? undefined : at(old.length - 1);
    }
    const { check, violation } = sought.failed;
    const [failing, passing] = sought.verdict === "broken" ? [now, old] : [old, now];
    const experiment = { check, tool, steps: [...old.keys()] };
    // A race is suspected before its check has named a cause.
    const shown = errorsIn(judges, experiment, failing)?.find(({ cause }) => cause === (violation.cause || cause));
    if (!shown || errorsIn(judges, experiment, passing)?.length) return undefined;
    const telling = shown.evidence
      .map((one) => failing.indexOf(one))
      .filter((step) => step >= 0)
      .reverse();
    const witnesses = [...telling, old.length - 1].map((step) =>
      at(step, { ...sought, failed: { check, violation: shown } }),
    );
    return witnesses.find((witness) => witness?.signs.length) ?? witnesses[0];
  }
}

/** The steps with the ids that the old version gave, so that they can be made by hand as they stand. */
function asPlayed(exchanges: Exchange[]): Step[] {
  return exchanges.map((exchange) => {
    const { gave, ...step } = exchange.step;
    // What it no longer gives must not keep it in the witness.
    const given = gave ? [...placesIn(exchange)].filter(([at]) => at in gave) : [];
    return given.length > 0 ? { ...step, gave: Object.fromEntries(given) } : step;
  });
}
