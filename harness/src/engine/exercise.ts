import type { Proposal } from "../inputs/ground.js";
import { credit } from "../inputs/ground.js";
import { hurried } from "../inputs/plain.js";
import { readBack } from "../state/read-back.js";
import { attempt } from "./attempt.js";
import type { Exchange } from "./exchange.js";
import { isCostly } from "./send.js";
import type { Target } from "./target.js";

/** Spends one of a tool's inputs, and reads back what it wrote. Skips an input that would only hang or kill it again. */
export async function exercise(target: Target, proposal: Proposal): Promise<Exchange | undefined> {
  const input = target.pace.lagged ? hurried(target, proposal.input) : proposal.input;
  if (isCostly(target, input)) return undefined;
  target.inputs++;
  const exchange = await attempt(target, input);
  credit(proposal, exchange);
  if (target.writes && exchange.worked) await readBack(exchange);
  return exchange;
}
