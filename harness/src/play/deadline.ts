import { setMaxListeners } from "node:events";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts after `ms`, or with `interruption`. Node may collect an `AbortSignal.timeout` that only `any` holds. */
export function deadlineIn(ms: number, interruption?: AbortSignal): AbortSignal {
  const clock = new AbortController();
  setTimeout(() => clock.abort(), Math.min(ms, LONGEST_TIMER_MS)).unref();
  const signal = interruption ? AbortSignal.any([clock.signal, interruption]) : clock.signal;
  setMaxListeners(0, signal);
  return signal;
}
