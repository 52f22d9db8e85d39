import type { Json } from "@toolpact/core";
import { type Check, faultIn, type Violation } from "../checks/check.js";
import { checks } from "../checks/index.js";
import { stepsBehind } from "../state/lineage.js";
import type { Exchange } from "./exchange.js";
import { isNew, record } from "./findings.js";
import { send } from "./send.js";
import { smallest } from "./smallest.js";

const violationOf = (check: Check, exchange: Exchange): Violation | undefined =>
  check.inspect?.(exchange) ?? faultIn(exchange, check.id);

/** Runs every check of a single call. A new failure is shrunk, traced to the writes behind it, and recorded. */
export async function judge(exchange: Exchange): Promise<void> {
  const { target } = exchange;
  for (const check of checks) {
    const violation = violationOf(check, exchange);
    if (!violation) continue;
    if (violation.ofServer) record(target.run.targets.find(({ reported }) => reported) ?? target, check, violation, {});
    else if (isNew(target, check, violation)) await investigate(check, violation, exchange);
  }
}

async function investigate(check: Check, violation: Violation, first: Exchange): Promise<void> {
  const { target } = first;
  if (target.run.options.replayOnly) return record(target, check, violation, first.input);
  let latest = { violation, exchange: first };
  const recurs = (exchange: Exchange): boolean => {
    const again = violationOf(check, exchange);
    return again?.cause === violation.cause && again.severity === violation.severity;
  };
  const input = await smallest(target, first.input, async (candidate: Json) => {
    const exchange = await send(target, candidate);
    if (!recurs(exchange)) return false;
    latest = { violation: violationOf(check, exchange) ?? violation, exchange };
    return true;
  });
  const steps = await stepsBehind(latest.exchange, recurs);
  record(target, check, { ...latest.violation, ...(steps && { steps }) }, input);
}
