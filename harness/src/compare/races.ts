import type { Check } from "../checks/check.js";
import type { Sign } from "./contrast.js";
import type { Experiment, Tape } from "./tape.js";

export const races = ({ tries = 1 }: Check): boolean => tries > 1;

/**
 * A race that the old version came through lacks the calls that rule out chance, so its check can't judge the new one.
 * If the two first part just after it, these are the steps to play again with those calls.
 */
export function raceLostIn({ exchanges }: Tape, { steps }: Experiment, signsAt: (step: number) => Sign[]): number[] {
  const start = steps.findIndex((step) => exchanges[step]?.step.beside) - 1;
  const end = steps.findLastIndex((step) => exchanges[step]?.step.beside) + 1;
  const parted = steps.findIndex((step) => signsAt(step).some(({ delta }) => delta?.kind !== "order"));
  if (start < 0 || parted < end) return [];
  const looksIn = (some: number[]): number[] =>
    some.filter((step) => exchanges[step]?.tool === exchanges[steps[parted] as number]?.tool);
  const after = looksIn(steps.slice(end));
  const before = after.length === 1 ? looksIn(steps.slice(0, start)).slice(-1) : [];
  return [...before, ...steps.slice(start, end), ...after];
}
