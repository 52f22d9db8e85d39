import { onlyLooks } from "../model/deeds.js";
import { does } from "../model/roles.js";
import type { ToolModel } from "../model/tool.js";
import type { Exchange, Step } from "../scenario.js";
import type { Sign } from "./contrast.js";
import { guesses } from "./guesses.js";
import { type Court, Hearing, type Witness } from "./hearing.js";
import { blamesWrite, covers, isAddition, isTwin, liesIn, mayEcho, type Settled } from "./kinship.js";
import { prove } from "./prove.js";
import type { Inquest, Suspect } from "./suspects.js";
import type { Tape } from "./tape.js";

/** A tool that fails in more ways than this is broken through and through, and further wordings add nothing. */
const MAX_FAILURES = 3;

/** Where on the tape it first showed. */
const startOf = ({ showings: [first = []] }: Suspect): number => Math.max(...first);

/** Proves the suspects in turn, and keeps one of each cause. `open` are those that there was no time for. */
export async function settle(
  court: Court,
  tape: Tape,
  { suspects, lopsided }: Pick<Inquest, "suspects" | "lopsided">,
): Promise<{ settled: Settled[]; open: Suspect[] }> {
  const { judges, noise, caller } = court;
  const settled: Settled[] = [];
  const writers = new Set(judges.known.tools.flatMap((tool) => (onlyLooks(tool) ? [] : tool.name)));
  const isWrite = ({ tool }: Step): boolean => writers.has(tool);
  const writerIn = (steps: Step[]): ToolModel | undefined => judges.known.named(steps.findLast(isWrite)?.tool ?? "");
  /** From this step on, the two sides of the tape hold different things, for a reason that is known. */
  let partedAt = Number.POSITIVE_INFINITY;

  /** One write that stores something else shows in every tool that reads it. */
  const causeOf = (suspect: Suspect, { steps }: Witness): Settled | undefined => {
    const writer = writerIn(steps);
    return settled.find((one) => writer !== undefined && one.writer === writer && mayEcho(one, suspect));
  };

  /** The same, where the tape says so: both first showed between the same two writes. That saves two fresh sessions. */
  function neighbourOf(suspect: Suspect): Settled | undefined {
    if (noise.touches(suspect.tool.name, suspect.sign)) return undefined;
    const writeBefore = (one: Suspect): number =>
      tape.exchanges.findLastIndex(({ tool }, step) => writers.has(tool.name) && step <= startOf(one));
    return settled.find(
      (one) =>
        one.writer !== undefined &&
        [one.suspect, ...one.echoes].some(
          (other) =>
            writeBefore(other) === writeBefore(suspect) &&
            other.tool !== suspect.tool &&
            mayEcho({ ...one, ...(other.sign.delta && { signs: [other.sign] }) }, suspect),
        ),
    );
  }

  /** A later write does otherwise with what an earlier one stored otherwise, as a deletion misses a garbled row. */
  async function forerunnerOf(suspect: Suspect): Promise<Settled | undefined> {
    const { sign, tool } = suspect;
    if (!sign.delta || isAddition(sign) || !onlyLooks(tool) || startOf(suspect) < partedAt) return undefined;
    const [steps = []] = guesses(judges.known, tape, suspect, { digs: false, omits: isCulprit });
    const cause = settled.find(
      (one) =>
        blamesWrite(one) && steps.slice(0, steps.findLastIndex(isWrite)).some((step) => step.tool === one.writer?.name),
    );
    if (!cause) return undefined;
    const upToIt = steps.slice(0, steps.findLastIndex((step) => step.tool === cause.writer?.name) + 1);
    const signs = await new Hearing(court, suspect).signsAfresh([...upToIt, ...steps.slice(-1)]);
    const isRelated = signs.some((other) => !noise.touches(tool.name, other) && liesIn(other, sign.delta?.at));
    return isRelated ? cause : undefined;
  }

  /** Whether a write is known to part the two sides. Every witness needs what creates, so such a tool never is as a whole. */
  function isCulprit(write: Exchange): boolean {
    const isBlamed = (one: Settled): boolean => one.writer === write.tool && blamesWrite(one);
    return lopsided.has(write) || (!does(write.tool, "creates") && settled.some(isBlamed));
  }

  for (const [index, suspect] of suspects.entries()) {
    const { tool, sign } = suspect;
    const ofTool = settled.filter((one) => one.suspect.tool === tool);
    if (!sign.delta && ofTool.filter((one) => one.witness.sign.verdict === sign.verdict).length >= MAX_FAILURES)
      continue;
    if (settled.some((one) => covers(one, suspect))) continue;
    const kin = settled.find((one) => isTwin(one, suspect)) ?? neighbourOf(suspect) ?? (await forerunnerOf(suspect));
    kin?.echoes.push(suspect);
    if (kin) continue;

    const witness = await prove(court, tape, suspect, {
      hasParted: startOf(suspect) >= partedAt,
      // What shows only after such a write follows from it. A break is told all the same.
      omits: (write) => (sign.verdict === "broken" || suspect.compared ? lopsided.has(write) : isCulprit(write)),
      isKnown: (shown) => causeOf(suspect, shown) !== undefined,
    });
    if (!witness && caller.rules.signal?.aborted) return { settled, open: suspects.slice(index) };
    if (!witness) continue;
    const writer = suspect.compared && !onlyLooks(tool) ? tool : writerIn(witness.steps);
    if (writer && !isAddition(sign)) partedAt = Math.min(partedAt, startOf(suspect));
    const cause = causeOf(suspect, witness);
    const isTold = ({ key }: Sign): boolean => ofTool.some((one) => one.signs.some((told) => told.key === key));
    const signs = witness.signs.filter(
      (other) =>
        other.key === sign.key ||
        (!noise.touches(tool.name, other) && !isTold(other) && (!sign.delta || isAddition(other) === isAddition(sign))),
    );
    if (cause) cause.echoes.push(suspect);
    else settled.push({ suspect, witness, signs, writer, echoes: [] });
  }
  return { settled, open: [] };
}
