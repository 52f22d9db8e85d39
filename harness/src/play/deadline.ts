import { setMaxListeners } from "node:events";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts after `ms`, or with any of `others`. Node may collect an `AbortSignal.timeout` that only `any` holds. */
export function deadlineIn(ms: number, ...others: (AbortSignal | undefined)[]): AbortSignal {
  const clock = new AbortController();
  setTimeout(() => clock.abort(), Math.min(ms, LONGEST_TIMER_MS)).unref();
  const signal = AbortSignal.any([clock.signal, ...others.filter((one) => one !== undefined)]);
  setMaxListeners(0, signal);
  return signal;
}
