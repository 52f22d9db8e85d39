import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Run } from "../engine/run.js";
import type { Target } from "../engine/target.js";
import { leavesOf, mapLeaves } from "../inputs/leaves.js";
import { newText } from "../inputs/plain.js";
import type { Known } from "../knowledge/columns.js";
import { learn } from "../knowledge/learn.js";
import type { Call } from "../report.js";

/**
 * Makes the calls in order, with the ids that the server gives this time. Returns the last, unless one couldn't be made.
 * With `anew`, the names that the steps chose are changed too, since the server still holds the old ones.
 */
export async function replaySteps(
  run: Run,
  steps: Call[],
  call: (target: Target, input: Json) => Promise<Exchange>,
  { anew = false } = {},
): Promise<Exchange | undefined> {
  const swaps = new Map<string, Known>();
  let last: Exchange | undefined;
  for (const [index, step] of steps.entries()) {
    const target = run.targets.find(({ name }) => name === step.tool);
    if (!target?.callable) return undefined;
    if (anew && target.writes) rename(target, step.input, steps.slice(index + 1), swaps);
    const input = mapLeaves(step.input, (value, at) => {
      const swap =
        typeof value === "string" || target.fields.get(at)?.identifies ? swaps.get(String(value)) : undefined;
      return swap === undefined ? value : typeof value === "string" ? String(swap) : Number(swap);
    });
    if (!target.accepts(input)) return undefined;
    last = await call(target, input);
    if (last.worked && !last.row && (step.gave || target.writes)) {
      last.row = learn(last);
      // What a replay makes stays on the server, where a later finding may rest on it.
      if (target.writes) run.recordWrite(last);
    }
    for (const [column, value] of last.row?.cells ?? []) {
      if (step.gave && Object.hasOwn(step.gave, column.at)) swaps.set(String(step.gave[column.at]), value);
    }
    if (anew && !last.worked && index === 0) return undefined;
  }
  return last;
}

function rename(target: Target, input: Json, later: Call[], swaps: Map<string, Known>): void {
  const used = later.flatMap((step) => leavesOf(step.input)).map(({ value }) => value);
  for (const { at, value } of leavesOf(input)) {
    const field = target.fields.get(at);
    const name =
      field?.free && typeof value === "string" && used.includes(value) && !swaps.has(value) && newText(target, field);
    if (name) swaps.set(value, name);
  }
}
