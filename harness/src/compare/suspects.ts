import type { Shown } from "../checks/check.js";
import { judge } from "../checks/judging.js";
import type { ToolModel } from "../model/tool.js";
import type { Exchange } from "../scenario.js";
import { Contrast, type Judges, type Sign, type Speaker } from "./contrast.js";
import type { Delta } from "./deltas.js";
import type { Follower } from "./follow.js";
import { Noise } from "./noise.js";
import { raceLostIn, races } from "./races.js";
import type { Experiment, Tape, Track } from "./tape.js";
import { works } from "./view.js";

/** A difference that is yet to be believed. */
export interface Suspect {
  tool: ToolModel;
  sign: Sign;
  /** Each time that it showed: the places on the tape that it rests on. */
  showings: number[][];
  /** Whether a check found it by holding several calls together. */
  compared: boolean;
  /** The old and new values at each showing, by which the same difference is known in another tool. */
  values: Set<string>;
}

export interface Versions {
  old: Speaker;
  now: Speaker;
}

export interface Inquest {
  noise: Noise;
  suspects: Suspect[];
  /** The writes on the tape that only one version carried out. */
  lopsided: ReadonlySet<Exchange>;
}

/** Learns the noise from the old version's second run, and lists what the new version's run shows beyond it. */
export function findSuspects(
  judges: Judges,
  { old, now }: Versions,
  tape: Tape,
  control: Follower,
  candidate: Follower,
): Inquest {
  const noise = new Noise(control.aliases.all);
  // A word that the second run repeated was not made up, though others at its place may be.
  const varying = new Set(control.aliases.all.map(({ leader }) => leader));
  const aliases = candidate.aliases.all.filter(({ leader }) => varying.has(leader));
  const withItself = new Contrast(judges, old, old, control.aliases.all, noise.variesAt);
  const withNew = new Contrast(judges, old, now, aliases, noise.variesAt);

  const suspects = new Map<string, Suspect>();
  function suspect(tool: ToolModel, sign: Sign, steps: number[], compared: boolean): void {
    const key = `${tool.name} ${sign.key}`;
    const known = suspects.get(key) ?? { tool, sign, showings: [], compared, values: new Set() };
    known.showings.push(steps);
    for (const mark of sign.delta ? marksOf(sign.delta) : []) known.values.add(mark);
    suspects.set(key, known);
  }

  /** The steps at which the new version differs, each with the ways in which the old one never has. */
  const differing = new Map<number, Sign[]>();
  for (const [step, first] of tape.exchanges.entries()) {
    const [second, other] = [control.track[step], candidate.track[step]];
    const own = second ? withItself.signs(first, second) : [];
    const others = other ? withNew.signs(first, other) : [];
    const isOwn = ({ key }: Sign): boolean => own.some((sign) => sign.key === key);
    if (others.length > 0)
      differing.set(
        step,
        others.filter((sign) => !isOwn(sign) && !noise.touches(first.tool.name, sign)),
      );
    if (step >= tape.racesFrom) continue;
    noise.note(step, first, own, others);
    for (const { delta } of own) if (delta?.kind === "value") noise.notePlace(first.tool.name, delta.at);
    for (const sign of others) if (!noise.explains(step, sign)) suspect(first.tool, sign, [step], false);
  }

  for (const experiment of tape.experiments) {
    const { check, tool } = experiment;
    // Judging is costly, and the same answers get the same judgement.
    if (!experiment.steps.some((step) => differing.has(step))) continue;
    const [first, other] = [tape.exchanges, candidate.track].map((track) => errorsIn(judges, experiment, track));
    const isOpen = races(check) && first?.length === 0 && other?.length === 0;
    const lost = isOpen ? raceLostIn(tape, experiment, (step) => differing.get(step) ?? []) : [];
    if (lost.length > 0) {
      const failed = { check, violation: { cause: "", severity: "error" as const, message: "" } };
      suspect(tool, { verdict: "broken", key: `broken ${check.id}`, failed }, lost, true);
    }
    if (!first || !other || first.length > 0 === other.length > 0) continue;
    const second = errorsIn(judges, experiment, control.track);
    if (!second) continue;
    const note = (verdict: "broken" | "fixed", { evidence, ...violation }: Shown, track: Track): void => {
      const sign = { verdict, key: `${verdict} ${check.id} ${violation.cause}`, failed: { check, violation } };
      // Evidence may draw on all that the exploration knew, even on writes that came later.
      const placed = experiment.steps.filter((step) => evidence.some((one) => one === track[step]));
      suspect(tool, sign, placed.length > 0 ? placed : experiment.steps, true);
    };
    if (first.length + second.length === 0 && other[0]) note("broken", other[0], candidate.track);
    if (other.length === 0 && first[0] && second[0]) note("fixed", first[0], tape.exchanges);
  }

  const likely = [...suspects.values()].flatMap((one) => {
    // Ties make the order of other searches vary, which says nothing of these.
    const showings = one.showings.filter(([step = 0]) => step >= tape.rankingsFrom);
    if (one.sign.delta?.kind === "order" && noise.touches(one.tool.name, one.sign) && showings.length > 0)
      return { ...one, showings };
    return noise.isOutdone(one.tool.name, one.sign, one.showings.length) ? one : [];
  });
  const lopsided = tape.exchanges.filter((first, step) => {
    const other = candidate.track[step];
    return first.tool.writes && other !== undefined && works(first) !== works(other);
  });
  return { noise, lopsided: new Set(lopsided), suspects: likely.sort((a, b) => rankOf(a) - rankOf(b)) };
}

/** Each tool puts words of its own in an error, so a rewording is known by its old text, or by the words that came and went. */
function marksOf({ at, old, new: now }: Delta): string[] {
  const pair = JSON.stringify([old, now]);
  if (at !== "/error") return [pair];
  const [was = [], is = []] = [old, now].map((text) =>
    `${text}`.split(" ").filter((word) => /^[a-z:,.]+$/i.test(word)),
  );
  const edit = [was.filter((word) => !is.includes(word)), is.filter((word) => !was.includes(word))];
  return [pair, was.join(" "), ...(edit.flat().length > 0 ? [JSON.stringify(edit)] : [])].filter(Boolean);
}

/** What may explain others comes first. The rest keep the tape's order, since a cause shows before its effects. */
function rankOf({ sign: { verdict, failed, delta } }: Suspect): number {
  const ranks = [
    verdict === "broken",
    failed,
    delta?.at.startsWith("/requests"),
    !delta?.at.startsWith("/error"),
    true,
  ];
  return ranks.findIndex(Boolean);
}

/** The errors that a check finds in one side's exchanges. `undefined` if that side did not play them all. */
export function errorsIn(
  { known, isError }: Judges,
  { check, tool, steps }: Experiment,
  track: Track,
): Shown[] | undefined {
  const exchanges = steps.map((step) => track[step]).filter((one): one is Exchange => one !== undefined);
  if (exchanges.length < steps.length) return undefined;
  return judge(check, exchanges, tool, known).filter((shown) => isError(check, shown));
}
