import type { Knowledge } from "../learn/knowledge.js";
import type { ToolModel } from "../model/tool.js";
import { wasStoodIn } from "../read/served.js";
import type { Exchange } from "../scenario.js";
import type { Check, Shown, Violation } from "./check.js";
import { despiteStandIn } from "./shared/stand-in.js";

/** What a check makes of one call. */
export function inspect(check: Check, exchange: Exchange, known: Knowledge): Violation | undefined {
  if (exchange.withheld || (!exchange.valid && !check.anyInput)) return undefined;
  const seen = check.inspect?.(exchange, known);
  const violation = seen && despiteStandIn(check, seen, exchange, known);
  return violation && { ...violation, requests: exchange.requests };
}

/** What a check makes of several. The stand-in stores nothing, so its answers bear no comparing. */
export function judge(check: Check, exchanges: readonly Exchange[], tool: ToolModel, known: Knowledge): Shown[] {
  return (check.judge?.(exchanges, tool, known) ?? [])
    .filter(({ evidence }) => check.readsRequests || !evidence.some(wasStoodIn))
    .map((shown) => ({ ...shown, requests: shown.evidence.at(-1)?.requests }));
}

/** A session's first exchange may carry what happened at start-up. That part and the call's own are judged apart. */
export function partsOf(exchange: Exchange): Exchange[] {
  const { faults = [] } = exchange.outcome;
  if (!faults.some(({ atStart }) => atStart) || faults.every(({ atStart }) => atStart)) return [exchange];
  const part = (start: boolean): Exchange => ({
    ...exchange,
    outcome: { ...exchange.outcome, faults: faults.filter(({ atStart = false }) => atStart === start) },
  });
  return [part(false), part(true)];
}
