import { setTimeout as sleep } from "node:timers/promises";
import type { Json, Outcome } from "@toolpact/core";
import { valuesIn } from "../inputs/leaves.js";
import { backOffMs, isDeath } from "../text/refusals.js";
import { type Exchange, exchangeOf } from "./exchange.js";
import type { Target } from "./target.js";

const MAX_RETRIES = 4;
const MAX_TIMEOUTS = 8;
const MAX_DEATHS = 30;
const NOT_SENT: Outcome = { kind: "refused", code: "cancelled", message: "The call was not made." };

/** Makes one call, keeping to the rate limit and waiting out the server's. Judges nothing. */
export async function send(target: Target, input: Json, timeoutMs?: number): Promise<Exchange> {
  const { run, pace, tool } = target;
  const { signal, rateLimit, onEvent } = run.options;
  for (let retries = 0; ; retries++) {
    const waitMs = run.nextCallAt - performance.now();
    if (waitMs > 0) await sleep(Math.ceil(waitMs), undefined, { signal }).catch(() => {});
    if (signal?.aborted) return exchangeOf(target, input, NOT_SENT);

    const started = performance.now();
    if (rateLimit) run.nextCallAt = started + 1000 / rateLimit;
    const limit = timeoutMs ?? pace.patienceMs(run.options.timeoutMs);
    // A tool in this process may change its input, and ours is kept.
    const outcome = await tool.invoke(JSON.parse(JSON.stringify(input)), { timeoutMs: limit, signal });
    const tookMs = performance.now() - started;
    const exchange = exchangeOf(target, input, outcome);
    pace.spentMs += tookMs;
    target.calls++;
    target.volume.read += exchange.size;
    target.volume.latest = exchange.size;
    target.outcomes[outcome.kind] = (target.outcomes[outcome.kind] ?? 0) + 1;
    onEvent?.({ type: "called", tool: target.name, outcome: outcome.kind });

    if (outcome.kind === "timed-out") noteTimeout(target, input, limit);
    else if (isDeath(outcome)) noteDeath(target, input);
    else pace.answered(tookMs);

    const pauseMs = backOffMs(exchange, retries);
    if (pauseMs === undefined || retries === MAX_RETRIES) return exchange;
    pace.spentMs += pauseMs;
    if (!target.callable) {
      target.stopped ??= "The server's rate limit used up its time. Set --rate-limit below the server's.";
      return exchange;
    }
    run.nextCallAt = Math.max(run.nextCallAt, performance.now() + pauseMs);
  }
}

function noteTimeout(target: Target, input: Json, waitedMs: number): void {
  const { pace, run } = target;
  if (waitedMs > (pace.unanswered?.waitedMs ?? 0)) pace.unanswered = { input, waitedMs };
  const hopeless = pace.silent && pace.timeouts >= 2 && waitedMs >= pace.limitMs(run.options.timeoutMs);
  if (++pace.timeouts >= MAX_TIMEOUTS || hopeless || !target.reported) {
    target.stopped = `${pace.timeouts} calls got no answer in time. If it is meant to be slow, raise --timeout.`;
  }
  avoid(target, input);
}

function noteDeath(target: Target, input: Json): void {
  if (++target.pace.deaths >= MAX_DEATHS || !target.reported) target.stopped = "Its process died again and again.";
  avoid(target, input);
}

function avoid({ pace, successes }: Target, input: Json): void {
  const innocent = new Set(successes.flatMap(valuesIn));
  for (const value of valuesIn(input)) if (!innocent.has(value) && successes.length > 0) pace.costly.add(value);
}

export function isCostly({ pace }: Target, input: Json): boolean {
  return pace.costly.size > 0 && valuesIn(input).some((value) => pace.costly.has(value));
}
