import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "@toolpact/core";
import { exercise } from "../engine/exercise.js";
import type { Target } from "../engine/target.js";
import { aim } from "../inputs/ground.js";
import { plain } from "../inputs/plain.js";
import { anotherOf } from "../inputs/reach.js";
import { rowOfInput } from "../knowledge/learn.js";
import { changes, type Facts, shown } from "../state/facts.js";
import { around, control, lookAt, type Probe, probeOf, probesFor, severityOfChange } from "../state/probes.js";
import { type Change, confirmed, trial } from "../state/trial.js";
import type { Check, Findings } from "./check.js";

const WATCHERS = 8;
const VARIANTS = 6;
const LAST_CONTROLS = 60;
/** Long enough for anything that counts seconds to give itself away. */
const TICK_MS = 1_100;

export const readOnly: Check = {
  id: "read-only",
  stages: ["untouched", "reached"],
  async *experiment(target, saved): Findings {
    if (target.contract.effect !== "read" || !target.callable || isGuilty(target)) return;
    const inputs = saved === undefined ? inputsFor(target) : [saved];
    if (inputs[0] === undefined) return;
    const probes = probesFor(target, rowOfInput(target, inputs[0]), WATCHERS).filter(
      ({ reader }) => !reader || !isGuilty(reader),
    );
    if (probes.length === 0) return;

    const before = await lookAt(probes);
    for (const input of inputs) if (target.callable) await exercise(target, { input });
    const after = await lookAt(probes);
    const stirred: Change[] = [];
    for (const [index, probe] of probes.entries()) {
      const [was, is] = [before[index] as Facts, after[index] as Facts];
      if (changes(was, is, probe.volatile).length > 0) await control(probe, is);
      for (const at of changes(was, is, probe.volatile).slice(0, 1))
        stirred.push({ probe, at, before: was, after: is });
    }

    const found = (await repeatable(target, inputs, stirred)) ?? (await lasting(target, inputs, stirred, probes));
    if (!found || (await flickers(found.change))) return;
    const { change, input, sure } = found;
    const { probe, at } = change;
    yield {
      cause: "changes",
      severity: sure ? severityOfChange(probe, at) : "warning",
      message: `It says that it only reads, but calling it changes what ${probe.name} returns.`,
      expected: `${at}: ${shown(change.before, at)}`,
      actual: `${at}: ${shown(change.after, at)}`,
      input,
      steps: around(probe, { tool: target.name, input }),
    };
  },
};

/** A field that only now and then changes by itself can pass a few controls, but hardly this many. */
async function flickers({ probe, at }: Change): Promise<boolean> {
  let facts = await probe.look();
  for (let look = 0; look < LAST_CONTROLS && !probe.volatile.has(at); look++) facts = await control(probe, facts);
  return probe.volatile.has(at);
}

const isGuilty = ({ findings }: Target): boolean => findings.has("read-only changes");

interface Evidence {
  change: Change;
  input: Json;
  sure: boolean;
}

/** Several ways of asking about one thing that hasn't been read yet. Before any success, only the simplest call. */
function inputsFor(target: Target): Json[] {
  const { supply, successes, fields } = target;
  if (successes[0] === undefined)
    return [...fields.values()].some(({ required }) => required) ? [] : [supply.shapes.least];
  const base = anotherOf(target, successes[0]);
  const row = rowOfInput(target, base);
  const variants = [supply.shapes.most, ...supply.covering.slice(0, VARIANTS)].map((shape) =>
    aim(target, plain(target, shape), row),
  );
  return [...new Map([base, ...variants].map((input) => [JSON.stringify(input), input])).values()];
}

/** Looks for an input that makes the change again and again, each time on something that it hasn't touched yet. */
async function repeatable(target: Target, inputs: Json[], stirred: Change[]): Promise<Evidence | undefined> {
  for (const { probe } of stirred) {
    for (const model of inputs) {
      const used = new Map<Change, Json>();
      const next = async (): Promise<Change[]> => {
        const input = anotherOf(target, model);
        const aimed = (probe.reader && probe.aimed && probeOf(probe.reader, rowOfInput(target, input))) || probe;
        const found = target.callable ? await trial(aimed, () => exercise(target, { input })) : [];
        for (const change of found) used.set(change, input);
        return found;
      };
      const change = await confirmed(next, 2, model === inputs[0] ? 6 : 3);
      if (change) return { change, input: used.get(change) ?? model, sure: true };
    }
  }
  return undefined;
}

/** Emptying an inbox can be seen only once. It counts if the answer then stays as it is, through a tick of the clock. */
async function lasting(
  target: Target,
  inputs: Json[],
  stirred: Change[],
  probes: Probe[],
): Promise<Evidence | undefined> {
  const [change] = stirred.filter(({ probe, at }) => !probe.volatile.has(at));
  if (!change) return undefined;
  await sleep(TICK_MS);
  await lookAt(probes);
  await control(change.probe, change.after);
  if (change.probe.volatile.has(change.at)) return undefined;
  // Another probe, or the late effect of a write, could have done it too.
  const alone =
    target.run.writes.length === 0 &&
    probes.every((probe) => !probe.aimed || probe === change.probe) &&
    stirred.length === 1;
  return { change, input: inputs[0] ?? {}, sure: alone };
}
