import { setTimeout as sleep } from "node:timers/promises";
import { changes, type Facts } from "./facts.js";
import { control, type Probe } from "./probes.js";

/** Shorter than this, an action gives a clock no more room to tick than the look after it does. */
const INSTANT_MS = 20;

export interface Change {
  probe: Probe;
  at: string;
  before: Facts;
  after: Facts;
}

/** What `act` changes in a probe's answer. The probe is first and last left alone for as long, to see what it does anyway. */
export async function trial(probe: Probe, act: () => Promise<unknown>): Promise<Change[]> {
  const before = await control(probe, await probe.look());
  const started = performance.now();
  await act();
  const tookMs = performance.now() - started;
  const after = await probe.look();
  if (changes(before, after, probe.volatile).length === 0) return [];
  if (tookMs > INSTANT_MS) await sleep(tookMs);
  await control(probe, await control(probe, after));
  return changes(before, after, probe.volatile).map((at) => ({ probe, at, before, after }));
}

/** A change that comes in `needed` trials, and never without its cause. */
export async function confirmed(
  next: () => Promise<Change[]>,
  needed: number,
  tries: number,
): Promise<Change | undefined> {
  const seen: Change[][] = [];
  for (let left = tries; left > 0 && seen.length < needed && seen.length + left >= needed; left--) {
    const found = await next();
    if (found.length > 0) seen.push(found);
  }
  const steady = seen
    .map((found) => found.filter(({ probe, at }) => !probe.volatile.has(at)))
    .filter((found) => found.length > 0);
  return steady.length >= needed ? steady[0]?.[0] : undefined;
}
