import { isRecord, type Json } from "@toolpact/schema/internal";
import { wordsIn } from "../text/hints.js";

const HAS_MORE = /^(has (more|next)( \w+)*|more( \w+ available)?)$/;
const NEXT = /\bnext( (page|cursor|token|link|url|uri|offset|marker|href))*$|^(\w+ )?cursor$|^continuation/;
const IS_LAST = /^(is last|is last page|last page)$/;
const OK = /^(ok|success|succeeded|successful|is success)$/;

/** By the words of a field's name: what it holds when all went well and there is no further page. */
const SIGNALS: [RegExp, (Json | undefined)[]][] = [
  [OK, [true]],
  [IS_LAST, [true]],
  [/^done$/, [true]],
  [HAS_MORE, [false]],
  [/^((is )?truncated|incomplete results)$/, [false]],
  [NEXT, [null, undefined, ""]],
  [/^(total pages|page count|pages|last page)$/, [1]],
  [/^(errors?|error (message|code|description)|err|errcode|errmsg)$/, [undefined, null, false, [], 0, ""]],
];

const MAX_REMEMBERED = 10_000;
const remembered = new Map<string, (Json | undefined)[]>();

/** The values that tell a client to carry on, the best first. `undefined` is absence. Empty for a field of data. */
export function calmValues(name: string): (Json | undefined)[] {
  const known = remembered.get(name);
  if (known) return known;
  const words = wordsIn(name).trim();
  const calm = SIGNALS.filter(([test]) => test.test(words)).flatMap(([, values]) => values);
  if (remembered.size < MAX_REMEMBERED) remembered.set(name, calm);
  return calm;
}

/** What a field says of a further page: that there is one, that there is none, or where it is. */
export function pageSignal(name: string): "more" | "last" | "next" | undefined {
  const words = wordsIn(name).trim();
  return HAS_MORE.test(words) ? "more" : IS_LAST.test(words) ? "last" : NEXT.test(words) ? "next" : undefined;
}

/** Whether a whole reply is of the form in which a service says no. */
export const tellsFailure = (reply: Json | undefined): boolean =>
  isRecord(reply) &&
  Object.entries(reply).some(([name, value]) =>
    OK.test(wordsIn(name).trim()) ? value === false : name === "error" && Boolean(value),
  );

/** Flags for which clients hide a record. */
export const HIDES = /^(is_?)?(deleted|archived|trashed|hidden|disabled|draft|in_trash|removed|cancell?ed|expired)$/i;
/** Members of an enum with which a client neither waits nor gives up. */
export const SETTLED = /^(ok|success(ful)?|succeeded|completed?|done|finished|ready|active|open|available)$/i;
export const DELIVERED = /^(accepted|approved|created|updated|deleted|sent|delivered|applied|saved|paid)$/i;
export const FAILED = /^(fail(ed|ure)?|error|rejected|refused|declined|denied)$/i;
export const COUNTS = /^(total|count|total_?(count|results|items|hits|size))$/i;
