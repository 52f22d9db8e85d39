import { stripVTControlCharacters } from "node:util";
import type { Json } from "@toolpact/core";
import type { Check, Violation } from "../checks/check.js";
import type { Finding } from "../report.js";
import { digest } from "./random.js";
import type { Run } from "./run.js";
import type { Target } from "./target.js";

/** More causes than this under one check are most likely one cause in many disguises. */
const MAX_A_CHECK = 5;
const MAX_MESSAGE = 300;
const MAX_DETAIL = 600;

const keyOf = (check: Check, { cause }: Violation): string => `${check.id} ${cause}`;

export const isOn = ({ options }: Run, check: Check): boolean => options.severities?.[check.id] !== "off";

/** Whether a violation would add to the report: a new cause, or sure evidence for a doubtful one. */
export function isNew(target: Target, check: Check, violation: Violation): boolean {
  const { findings, reported, run } = target;
  if (!reported || !isOn(run, check)) return false;
  const known = findings.get(keyOf(check, violation));
  const severity = run.options.severities?.[check.id] ?? violation.severity;
  if (known) return known.severity === "warning" && severity === "error";
  const alike = [...findings.values()].filter((one) => one.check === check.id && one.severity === severity);
  return alike.length < MAX_A_CHECK;
}

export function record(target: Target, check: Check, violation: Violation, input: Json): void {
  const { run, name } = target;
  if (!isNew(target, check, violation) || run.options.signal?.aborted) return;
  const { cause, message, expected, actual, steps } = violation;
  const id = digest(run.mask(cause)).slice(0, 6);
  const accepted = run.options.accepted?.find(
    (one) => (one.tool ?? name) === name && (one.check ?? check.id) === check.id && (one.id ?? id) === id,
  );
  const chosen = run.options.severities?.[check.id];
  const finding: Finding = {
    check: check.id,
    severity: chosen && chosen !== "off" ? chosen : violation.severity,
    message: oneLine(run, message, MAX_MESSAGE),
    input: run.mask(input),
    ...(steps && { steps: run.mask(steps) }),
    ...(expected && { expected: oneLine(run, expected, MAX_DETAIL) }),
    ...(actual && { actual: oneLine(run, actual, MAX_DETAIL) }),
    id,
    ...(accepted && { accepted: accepted.reason }),
  };
  target.findings.set(keyOf(check, violation), finding);
  run.options.onEvent?.({ type: "found", tool: name, finding });
}

/** A server's text, made safe to show. It is masked before it is cut, since half a secret would get past the mask. */
export function oneLine({ mask }: Run, text: string, limit = MAX_MESSAGE): string {
  const line = mask(stripVTControlCharacters(mask(text).slice(0, 20 * limit)))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}
