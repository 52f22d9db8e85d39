import type { Proposal } from "../inputs/ground.js";
import { credit } from "../inputs/ground.js";
import { hurried } from "../inputs/plain.js";
import { readBack } from "../state/read-back.js";
import { attempt } from "./attempt.js";
import type { Exchange } from "./exchange.js";
import { isCostly } from "./send.js";
import type { Target } from "./target.js";

/** A write is bulky when it is this many characters longer than one that fills in every field. */
const BULKY = 200;
/** The first bulky writes reach the schema's own bounds, so they are made whatever they weigh. */
const BULKY_ALWAYS = 8;

const sizeOf = ({ input }: Proposal): number => JSON.stringify(input).length;

/**
 * Spends one of a tool's inputs, and reads back what it wrote. Skips an input that would only hang or kill it again,
 * and puts off a bulky write, which would slow every call after it.
 */
export async function exercise(target: Target, proposal: Proposal): Promise<Exchange | undefined> {
  const { putOff, writes, reached, supply } = target;
  if (putOff && writes && reached && sizeOf(proposal) > sizeOf({ input: supply.shapes.most }) + BULKY) {
    if (putOff.length < target.run.runs) putOff.push(proposal);
    return undefined;
  }
  const input = target.pace.lagged ? hurried(target, proposal.input) : proposal.input;
  if (isCostly(target, input)) return undefined;
  target.inputs++;
  const exchange = await attempt(target, input);
  credit(proposal, exchange);
  if (target.writes && exchange.worked) await readBack(exchange);
  return exchange;
}

/** Makes the writes that were put off, and then reads once more. */
export async function catchUp(target: Target): Promise<void> {
  const bulky = target.putOff ?? [];
  target.putOff = undefined;
  const rest = bulky.slice(BULKY_ALWAYS).sort((a, b) => sizeOf(a) - sizeOf(b));
  let last: Exchange | undefined;
  for (const [index, proposal] of [...bulky.slice(0, BULKY_ALWAYS), ...rest].entries()) {
    if (index < BULKY_ALWAYS ? !target.callable : target.heavy || !target.within(1)) break;
    const exchange = await exercise(target, proposal);
    if (exchange?.worked) last = exchange;
  }
  if (last) await readBack(last, true);
}
