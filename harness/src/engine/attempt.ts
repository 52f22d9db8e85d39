import type { Json } from "@toolpact/core";
import { learn, learnFromRefusal } from "../knowledge/learn.js";
import type { Exchange } from "./exchange.js";
import { judge } from "./judge.js";
import { send } from "./send.js";
import type { Target } from "./target.js";

/** Past this many calls a reader has little new to teach, and only a sample of its answers is read. */
const LESSONS = 400;
const SAMPLED = 50;

/** Sends valid input, learns from the answer, and reports what is wrong with it. */
export async function attempt(target: Target, input: Json): Promise<Exchange> {
  const exchange = absorb(await send(target, input));
  await judge(exchange);
  return exchange;
}

/** Counts a call on valid input, and learns from it. */
export function absorb(exchange: Exchange): Exchange {
  const { target, input, outcome, worked } = exchange;
  const { coverage, calls, writes, run } = target;
  const attentive = calls < LESSONS || calls % SAMPLED === 0;
  if (attentive) coverage.input.add(input);
  if (outcome.kind === "returned" && !exchange.admits) {
    target.succeeded++;
    if (outcome.output !== undefined && exchange.data !== undefined) coverage.output?.add(exchange.data);
  } else {
    target.lastRefusal = exchange.text || exchange.admits;
  }
  if (outcome.kind === "refused" && outcome.code === "unavailable" && !target.contract.errors?.unavailable) {
    if (++target.pace.outages >= 3) target.stopped = exchange.text;
  }

  if (!worked) {
    if (attentive) learnFromRefusal(exchange);
    if (!target.reached) target.repairs.note(exchange);
    return exchange;
  }
  if (attentive || writes) exchange.row = learn(exchange);
  if (writes) run.recordWrite(exchange);
  target.keepSuccess(exchange);
  return exchange;
}
