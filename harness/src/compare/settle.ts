import { does } from "../model/roles.js";
import type { Step } from "../scenario.js";
import { guesses } from "./guesses.js";
import { type Court, Hearing, type Witness } from "./hearing.js";
import { blamesWrite, covers, isAddition, isTwin, liesIn, mayEcho, type Settled } from "./kinship.js";
import { prove } from "./prove.js";
import type { Suspect } from "./suspects.js";
import type { Tape } from "./tape.js";

/** A tool that fails in more ways than this is broken through and through, and further wordings add nothing. */
const MAX_FAILURES = 3;

/** Where on the tape it first showed. */
const startOf = ({ showings: [first = []] }: Suspect): number => Math.max(...first);

/** Proves the suspects in turn, and keeps one of each cause. `open` are those that there was no time for. */
export async function settle(
  court: Court,
  tape: Tape,
  suspects: Suspect[],
): Promise<{ settled: Settled[]; open: Suspect[] }> {
  const { judges, noise, caller } = court;
  const settled: Settled[] = [];
  const isWrite = ({ tool }: Step): boolean => judges.known.named(tool)?.writes === true;
  /** From this step on, the two sides of the tape hold different things, for a reason that is known. */
  let partedAt = Number.POSITIVE_INFINITY;

  /** One write that stores something else shows in every tool that reads it. */
  const causeOf = (suspect: Suspect, { steps }: Witness): Settled | undefined => {
    const writer = steps.findLast(isWrite)?.tool;
    return settled.find((one) => writer !== undefined && one.writer === writer && mayEcho(one, suspect));
  };

  /** The same, where the tape says so: both first showed between the same two writes. That saves two fresh sessions. */
  function neighbourOf(suspect: Suspect): Settled | undefined {
    if (noise.touches(suspect.tool.name, suspect.sign)) return undefined;
    const writeBefore = (one: Suspect): number =>
      tape.exchanges.findLastIndex(({ tool }, step) => tool.writes && step <= startOf(one));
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
    if (!sign.delta || isAddition(sign) || tool.writes || startOf(suspect) < partedAt) return undefined;
    const [steps = []] = guesses(judges.known, tape, suspect, false);
    const cause = settled.find(
      (one) =>
        blamesWrite(one) && steps.slice(0, steps.findLastIndex(isWrite)).some((step) => step.tool === one.writer),
    );
    if (!cause) return undefined;
    const upToIt = steps.slice(0, steps.findLastIndex((step) => step.tool === cause.writer) + 1);
    const signs = await new Hearing(court, suspect).signsAfresh([...upToIt, ...steps.slice(-1)]);
    const isRelated = signs.some((other) => !noise.touches(tool.name, other) && liesIn(other, sign.delta?.at));
    return isRelated ? cause : undefined;
  }

  /** A difference that shows only after a write which is known to do otherwise. Every witness needs what creates. */
  async function prerequisiteOf(suspect: Suspect, { steps }: Witness): Promise<Settled | undefined> {
    if (suspect.sign.verdict === "broken" || suspect.compared || isAddition(suspect.sign)) return undefined;
    const lead = steps.slice(0, -1);
    const cause = settled.find((one) => {
      const writer = lead.some(({ tool }) => tool === one.writer) && judges.known.named(one.writer ?? "");
      return writer && !does(writer, "creates") && (blamesWrite(one) || does(writer, "destroys"));
    });
    if (!cause) return undefined;
    const rest = [...lead.filter(({ tool }) => tool !== cause.writer), ...steps.slice(-1)];
    return (await new Hearing(court, suspect).afresh(rest)) ? undefined : cause;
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

    let known: Settled | undefined;
    async function isKnown(shown: Witness): Promise<boolean> {
      known = causeOf(suspect, shown) ?? (await prerequisiteOf(suspect, shown));
      return known !== undefined;
    }
    const witness = await prove(court, tape, suspect, { digs: startOf(suspect) < partedAt, isKnown });
    if (!witness && caller.rules.signal?.aborted) return { settled, open: suspects.slice(index) };
    if (!witness) continue;
    const writer = witness.steps.findLast(isWrite)?.tool;
    if (writer && !isAddition(sign)) partedAt = Math.min(partedAt, startOf(suspect));
    const cause = known ?? causeOf(suspect, witness);
    const signs = witness.signs.filter(
      (other) =>
        other.key === sign.key ||
        (!noise.touches(tool.name, other) && (!sign.delta || isAddition(other) === isAddition(sign))),
    );
    if (cause) cause.echoes.push(suspect);
    else settled.push({ suspect, witness, signs, writer, echoes: [] });
  }
  return { settled, open: [] };
}
