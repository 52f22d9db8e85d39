import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "@toolpact/core";
import { absorb, attempt } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import { send } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { freshen } from "../inputs/plain.js";
import { anotherOf } from "../inputs/reach.js";
import { type Gauge, gaugesFor } from "../state/gauges.js";
import { around } from "../state/probes.js";
import type { Check, Findings } from "./check.js";

const WRITES = 4;
/** A server may apply a write a moment after it answers. */
const SETTLE_MS = 100;
/** Writes in turn come first and last, so that a list that has filled its page doesn't pass for a lost write. */
const ROUNDS = ["in turn", "side by side", "in turn", "side by side", "in turn"] as const;

export const parallelWrites: Check = {
  id: "parallel-writes",
  stages: ["reached"],
  async *experiment(target, saved): Findings {
    const model = saved ?? target.successes[0];
    if (!target.writes || model === undefined || !target.callable || target.run.options.rateLimit) return;
    const first = await attempt(target, saved === undefined ? anotherOf(target, model) : freshen(target, model));
    if (!first.worked) return;

    let gauges = gaugesFor(first);
    const kept = new Map<string, { inTurn: number; together: number }>();
    let inputs: Json[] = [];
    for (const [index, round] of ROUNDS.entries()) {
      inputs = Array.from({ length: WRITES }, () => freshen(target, first.input));
      // The writer's own gauge writes, so it starts first and is read last.
      for (const gauge of gauges.toReversed()) await gauge.start();
      const writes = round === "in turn" ? await inTurn(target, inputs) : await together(target, inputs);
      if (writes.length < WRITES || !writes.every(({ worked }) => worked)) return;

      const useful: Gauge[] = [];
      let settled: Promise<void> | undefined;
      for (const gauge of gauges) {
        const agrees = (measure: string, moved: number): boolean => {
          const known = kept.get(measure);
          if (index === 0 && moved !== 0) kept.set(measure, { inTurn: moved, together: moved });
          else if (known && round === "side by side" && Math.abs(moved) < Math.abs(known.inTurn))
            known.together = moved;
          else if (round === "side by side" || known?.inTurn !== moved) kept.delete(measure);
          return kept.has(measure);
        };
        const read = async (): Promise<boolean> => {
          const moves = await gauge.read(writes);
          for (const measure of kept.keys())
            if (measure.startsWith(`${gauge.name}: `) && !moves.has(measure)) kept.delete(measure);
          return [...moves].filter(([measure, moved]) => agrees(measure, moved)).length > 0;
        };
        let stands = await read();
        if (stands && index === ROUNDS.lastIndexOf("side by side") && gauge.probe) {
          settled ??= sleep(SETTLE_MS);
          stands = await settled.then(read);
        }
        if (stands) useful.push(gauge);
      }
      gauges = useful;
      if (gauges.length === 0) return;
    }

    const [gauge] = gauges;
    const [measure, moved] = [...kept].find(([name]) => name.startsWith(`${gauge?.name}: `)) ?? [];
    if (!gauge || !moved) return;
    const calls = inputs.map((input) => ({ tool: target.name, input }));
    yield {
      cause: "lost",
      severity: "error",
      message: `${WRITES} writes sent side by side were all acknowledged, but ${gauge.name} shows that some were lost.`,
      expected: `${measure} moves by ${moved.inTurn}, as it does for the same writes in turn`,
      actual: `it moves by ${moved.together}`,
      input: first.input,
      steps: gauge.probe ? around(gauge.probe, ...calls) : calls,
    };
  },
};

async function inTurn(target: Target, inputs: Json[]): Promise<Exchange[]> {
  const writes: Exchange[] = [];
  for (const input of inputs) if (target.callable) writes.push(await attempt(target, input));
  return writes;
}

/** These are not judged one by one: what fails only in company would not fail again for the shrinker, or for the reader. */
const together = (target: Target, inputs: Json[]): Promise<Exchange[]> =>
  Promise.all(inputs.map(async (input) => absorb(await send(target, input))));
