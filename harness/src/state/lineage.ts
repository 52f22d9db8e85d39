import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Run } from "../engine/run.js";
import { send } from "../engine/send.js";
import { smallest } from "../engine/smallest.js";
import { leavesOf } from "../inputs/leaves.js";
import type { Known } from "../knowledge/columns.js";
import type { Call } from "../report.js";
import { historyOf } from "./history.js";
import { replaySteps } from "./replay.js";

const TRIES_A_STEP = 25;

/** The fewest writes that lead up to a failure, then the failing call. Undefined if it needs none. */
export async function stepsBehind(
  failure: Exchange,
  recurs: (exchange: Exchange) => boolean,
): Promise<Call[] | undefined> {
  const { target } = failure;
  const history = historyOf(failure);
  if (history.length > 0) return fewest(failure, asSteps([...history, failure]), recurs);
  // Nothing in the input names a write, and a listing stays broken, so no replay can tell which steps it needs.
  const latest = target.run.writes.findLast((write) => write.target.shownBy.has(target));
  return latest && asSteps([...historyOf(latest), latest, failure]);
}

function asSteps(calls: Exchange[]): Call[] {
  const valuesOf = (input: Json): string[] => leavesOf(input).map(({ value }) => String(value));
  return calls.map(({ target, input, row }, index) => {
    const given = calls.slice(0, index + 1).flatMap((call) => valuesOf(call.input));
    const used = calls.slice(index + 1).flatMap((call) => valuesOf(call.input));
    const gave = [...(row?.cells ?? [])].flatMap(([column, value]): [string, Known][] =>
      column.identifies && used.includes(String(value)) && !given.includes(String(value)) ? [[column.at, value]] : [],
    );
    return { tool: target.name, input, ...(gave.length > 0 && { gave: Object.fromEntries(gave) }) };
  });
}

async function fewest({ target }: Exchange, steps: Call[], recurs: (exchange: Exchange) => boolean): Promise<Call[]> {
  const { run } = target;
  const fails = async (candidate: Call[]): Promise<boolean> => {
    const last = await replaySteps(run, candidate, send, { anew: true });
    return last !== undefined && recurs(last);
  };
  if (!(await fails(steps))) return steps;
  let best = steps;
  // The first step stays: without it the others would act on the thing that is broken already.
  for (let index = best.length - 2; index > 0; index--) {
    if (!introduces(run, best, index) && (await fails(best.toSpliced(index, 1)))) best = best.toSpliced(index, 1);
  }
  for (const [index, step] of best.slice(0, -1).entries()) {
    const writer = run.targets.find(({ name }) => name === step.tool) ?? target;
    const withInput = (input: Json): Call[] => best.with(index, { ...step, input });
    best = withInput(
      await smallest(
        writer,
        step.input,
        (input) => (keepsLinks(best, index, input) ? fails(withInput(input)) : Promise.resolve(false)),
        TRIES_A_STEP,
      ),
    );
  }
  return best;
}

/** Without the step that made a thing, the later ones would act on its broken twin from before, and only seem to fail. */
function introduces({ targets }: Run, steps: Call[], index: number): boolean {
  const { tool, input, gave = {} } = steps[index] as Call;
  const fields = targets.find(({ name }) => name === tool)?.fields;
  const chosen = leavesOf(input).flatMap(({ at, value }) =>
    fields?.get(at)?.free && typeof value === "string" ? [value] : [],
  );
  const isIn = (calls: Call[], value: Known): boolean =>
    calls.some((call) => leavesOf(call.input).some((leaf) => String(leaf.value) === String(value)));
  return [...Object.values(gave), ...chosen].some(
    (value) => value !== "" && isIn(steps.slice(index + 1), value) && !isIn(steps.slice(0, index), value),
  );
}

/** A smaller step must still name what the other steps do. */
function keepsLinks(steps: Call[], index: number, smaller: Json): boolean {
  const textsOf = (input: Json): unknown[] => leavesOf(input).map(({ value }) => value);
  const elsewhere = steps
    .toSpliced(index, 1)
    .flatMap(({ input, gave }) => [...textsOf(input), ...Object.values(gave ?? {})]);
  const kept = textsOf(smaller);
  return textsOf(steps[index]?.input ?? {}).every(
    (value) => !value || !elsewhere.includes(value) || kept.includes(value),
  );
}
