import type { Json } from "@toolpact/core";
import { attempt } from "../engine/attempt.js";
import { isCostly } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { aim } from "../inputs/ground.js";
import { plain } from "../inputs/plain.js";
import type { Row } from "../knowledge/columns.js";
import { wordsOf } from "../knowledge/words.js";
import type { Call, Severity } from "../report.js";
import { backOffMs } from "../text/refusals.js";
import { changes, type Facts, factsIn, factsOf } from "./facts.js";
import { relatedTo } from "./related.js";

const BOOKKEEPING = /^(log|audit|metric|telemetry|cache|usage|quota|request|call)$/;

/** One way to look at the state: a call to a reader, or the sandbox's `observe`. */
export interface Probe {
  name: string;
  reader?: Target;
  input: Json;
  /** Whether it was pointed at one particular thing. */
  aimed: boolean;
  volatile: Set<string>;
  /** Empty when there was no answer to go by. */
  look(): Promise<Facts>;
}

const observerNoise = new WeakMap<object, Set<string>>();

/** Probes for the readers likeliest to show what `target` does to the things in `row`. */
export function probesFor(target: Target, row: Row | undefined, limit: number): Probe[] {
  const { subject } = target.run;
  const probes: Probe[] = [];
  for (const reader of new Set([...target.shownBy, ...relatedTo(target)])) {
    const probe = probes.length < limit && probeOf(reader, row);
    if (probe) probes.push(probe);
  }
  if (!subject.observe) return probes;
  const volatile = observerNoise.get(subject) ?? new Set();
  observerNoise.set(subject, volatile);
  const look = async (): Promise<Facts> => factsOf((await subject.observe?.()) ?? null);
  return [{ name: "the sandbox's observe()", input: {}, aimed: false, volatile, look }, ...probes];
}

export function probeOf(reader: Target, row: Row | undefined): Probe | undefined {
  if (reader.writes || !reader.callable) return undefined;
  const usual = reader.richest?.input ?? plain(reader, reader.supply.shapes.least);
  const input = row ? aim(reader, usual, row) : usual;
  if ((input === usual && !reader.reached) || isCostly(reader, input)) return undefined;
  const look = async (): Promise<Facts> => {
    const exchange = reader.callable ? await attempt(reader, input) : undefined;
    const answered = exchange && ["returned", "refused"].includes(exchange.outcome.kind);
    return answered && backOffMs(exchange, 0) === undefined ? factsIn(exchange) : new Map();
  };
  return { name: reader.name, reader, input, aimed: input !== usual, volatile: reader.volatile, look };
}

export async function lookAt(probes: Probe[]): Promise<Facts[]> {
  const seen: Facts[] = [];
  for (const probe of probes) seen.push(await probe.look());
  return seen;
}

/** Looks again after doing nothing, and remembers what changed by itself. */
export async function control(probe: Probe, before: Facts): Promise<Facts> {
  const after = await probe.look();
  for (const at of changes(before, after)) probe.volatile.add(at);
  return after;
}

/** The calls that show a change: look, act, look. */
export function around({ reader, input }: Probe, ...calls: Call[]): Call[] {
  const look = reader ? [{ tool: reader.name, input }] : [];
  return [...look, ...calls, ...look];
}

/** A log or a meter is there to change with every call, so a change in one proves little. */
export function severityOfChange({ name }: Probe, at: string): Severity {
  return wordsOf(`${name} ${at}`).some((word) => BOOKKEEPING.test(word)) ? "warning" : "error";
}
