// One cause shows in many ways: in each field of a row, under several checks, and in every tool that reads it.
import { does } from "../model/roles.js";
import type { ToolModel } from "../model/tool.js";
import { withoutValues } from "../read/cause.js";
import type { Sign } from "./contrast.js";
import type { Witness } from "./hearing.js";
import type { Suspect } from "./suspects.js";
import { viewOf } from "./view.js";

/** One difference, and the suspects that it stands for. */
export interface Settled {
  suspect: Suspect;
  witness: Witness;
  signs: Sign[];
  /** The tool of the witness's last write, which may have stored something else. */
  writer: ToolModel | undefined;
  /** The same difference, in other tools. */
  echoes: Suspect[];
}

/** The last name in a place, which a field keeps in whichever tool's answer it stands. */
const traitOf = ({ key, delta }: Sign): string =>
  delta
    ? `${delta.kind} ${delta.at
        .replace(/(\/\*)+$/, "")
        .split("/")
        .at(-1)}`
    : key;

export const isAddition = ({ delta }: Sign): boolean => delta?.kind === "added";

const isOfList = ({ delta }: Sign): boolean => delta !== undefined && /more|fewer|order/.test(delta.kind);

const isInProse = ({ delta }: Sign): boolean =>
  delta !== undefined && (delta.at.endsWith("#") || /^\/(text|error)$/.test(delta.at));

/** Whether its last write is at fault, and not just needed for a reader to have something to show. */
export function blamesWrite({ suspect: { tool, compared }, writer, echoes }: Settled): boolean {
  // A write that only words its own answer otherwise may store the same.
  if (!writer || writer === tool) return writer !== undefined && compared;
  return echoes.length > 0 || does(writer, "destroys");
}

export const liesIn = ({ delta }: Sign, place: string | undefined): boolean =>
  delta !== undefined && place !== undefined && `${delta.at}/`.startsWith(`${place}/`);

/** Whether a suspect is only another sign of a difference that is settled. */
export function covers(
  { suspect: own, witness, signs, echoes }: Settled,
  { tool, sign, showings, compared }: Suspect,
): boolean {
  if (witness.old.tool === tool && signs.some(({ key }) => key === sign.key)) return true;
  const overlaps = (other: Suspect): boolean => {
    const places = new Set(other.showings.flat());
    return other.tool === tool && showings.some((steps) => steps.some((step) => places.has(step)));
  };
  if (sign.delta && !isAddition(sign) && !isAddition(witness.sign) && echoes.some(overlaps)) return true;
  if (own.tool !== tool) return false;
  // An error's figures are named by the words before them, which are often the caller's.
  if (liesIn(sign, "/error") && liesIn(own.sign, "/error")) return true;
  // A tool that now refuses what it took also refuses, in the same words, what it never did.
  const { old, new: now } = sign.delta?.at.startsWith("/error") ? sign.delta : {};
  const failure =
    sign.verdict === "changed" &&
    !witness.sign.delta &&
    viewOf(witness.sign.verdict === "broken" ? witness.now : witness.old).error;
  if (
    failure &&
    [old, now].some(
      (words) => typeof words === "string" && withoutValues(words, null) === withoutValues(`${failure}`, null),
    )
  )
    return true;
  // Calls that a check now fails, and others, may fail in the same words.
  const failing = witness.sign.verdict === "broken" ? witness.now : witness.old;
  const words = withoutValues(failing.admits ?? failing.text, failing.input);
  if (sign.verdict === witness.sign.verdict && [`fails ${words}`, `works ${words}`].includes(sign.key)) return true;
  // A check has less to go on in a tool that is broken, and its silence mends nothing.
  if (compared && sign.verdict === "fixed" && witness.sign.verdict === "broken") return true;
  // Several checks may fail for one reason, and a list that is filtered otherwise is longer, shorter or different.
  if (compared) return overlaps(own) && sign.verdict === witness.sign.verdict;
  // A search that finds other rows has more of one thing and fewer of another.
  const alongside = new Set(own.showings.flat());
  if (isOfList(sign) && isOfList(own.sign) && showings.flat().every((step) => alongside.has(step))) return true;
  const list = isOfList(witness.sign) ? witness.sign.delta?.at : undefined;
  const lists = [list, ...(own.compared ? signs.map(({ delta }) => delta?.at) : [])];
  return !isAddition(sign) && lists.some((at) => liesIn(sign, at));
}

/** Whether another tool shows the same field with the same two values, or the same new way with invalid input. */
export function isTwin({ suspect: own }: Settled, { tool, sign, values }: Suspect): boolean {
  if (own.tool === tool || traitOf(own.sign) !== traitOf(sign)) return false;
  if (!sign.delta) return /^(refuses|takes) invalid$/.test(sign.key);
  return !isOfList(sign) && [...values].some((pair) => own.values.has(pair));
}

/** Whether what one write stored otherwise could show in this way too, in another tool. */
export function mayEcho({ suspect: own, witness, signs, writer }: Settled, { tool, sign, values }: Suspect): boolean {
  if (own.tool === tool || !sign.delta || isAddition(witness.sign) !== isAddition(sign)) return false;
  // A check that blames the write has said that it stores something else.
  if (own.compared && own.tool === writer) return witness.steps.length > 1;
  const isAlike = (other: Sign): boolean =>
    traitOf(other) === traitOf(sign) ||
    (other.delta?.kind === sign.delta?.kind && isOfList(sign)) ||
    (own.tool !== writer && other.delta !== undefined && isInProse(other) !== isInProse(sign)) ||
    values.has(JSON.stringify([other.delta?.old, other.delta?.new]));
  return witness.steps.length > 1 && signs.some(isAlike);
}
