import { setTimeout as sleep } from "node:timers/promises";
import type { Json, Outcome } from "@toolpact/core";
import { OBSERVER, type ToolModel } from "../model/tool.js";
import { readAnswer } from "../read/answer.js";
import { stumbles } from "../read/served.js";
import { toldWaitMs } from "../read/trouble.js";
import type { Exchange, Step } from "../scenario.js";
import type { Session } from "../subject.js";
import type { Guard } from "./guard.js";
import { type Heard, Wire } from "./wire.js";

const MAX_RETRIES = 4;
const FIRST_BACK_OFF_MS = 250;
const UNSAFE =
  'It would have named a real host, or a file that the run did not make. List a host under "knownValues" to allow it.';
const STOPPED = "The run was stopped first.";

let serial = 0;

/** What holds for every call of a run, on whichever session. */
export interface Rules {
  /** The tools that may be called, by name. */
  tools: ReadonlyMap<string, ToolModel>;
  guard: Guard;
  /** How long to wait for an answer. */
  limitMs(tool: ToolModel, step?: Step): number;
  signal?: AbortSignal | undefined;
  /** Calls a second, at most. */
  rateLimit?: number | undefined;
  onCall?(exchange: Exchange): void;
}

/** The only code that calls a tool. It keeps to the rate limit, and waits out the server's. */
export class Caller {
  #nextCallAt = 0;
  readonly #wire = new Wire();

  constructor(readonly rules: Rules) {}

  async send(
    session: Session,
    tool: ToolModel,
    step: Step,
    limitMs = this.rules.limitMs(tool, step),
    overlaps = false,
  ): Promise<Exchange> {
    const { guard, signal, rateLimit, onCall } = this.rules;
    if (guard.mend(tool, step.input) !== step.input) return withheld(tool, step, UNSAFE);
    if (step.waitMs) await this.pause(step.waitMs);
    for (let retries = 0; ; retries++) {
      const waitMs = this.#nextCallAt - performance.now();
      if (rateLimit) this.#nextCallAt = performance.now() + Math.max(0, waitMs) + 1000 / rateLimit;
      if (waitMs > 0) await this.pause(waitMs);
      if (signal?.aborted) return withheld(tool, step, STOPPED);

      const sent = ++serial;
      const heard = await this.#wire.listen(
        session,
        step,
        () => invoke(session, tool, step.input, limitMs, signal),
        overlaps,
      );
      const { outcome } = heard;
      if (signal?.aborted && outcome.kind !== "returned") return withheld(tool, step, STOPPED);
      const exchange = exchangeOf(tool, step, heard, limitMs, sent);
      onCall?.(exchange);
      if (exchange.trouble !== "rate-limited" || retries === MAX_RETRIES) return exchange;
      const pauseMs = toldWaitMs(outcome, exchange.admits ?? exchange.text) ?? FIRST_BACK_OFF_MS * 2 ** retries;
      this.#nextCallAt = Math.max(this.#nextCallAt, performance.now() + pauseMs);
    }
  }

  pause(ms: number): Promise<void> {
    return sleep(Math.ceil(ms), undefined, { signal: this.rules.signal }).catch(() => {});
  }
}

async function invoke(
  session: Session,
  { name, contract }: ToolModel,
  input: Json,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Outcome> {
  if (contract === OBSERVER) return { kind: "returned", output: (await session.observe?.()) ?? null };
  const tool = session.tools.find((one) => one.contract.name === name);
  if (!tool) return { kind: "refused", code: "unknown_tool", message: `${name} is not listed in this session.` };
  // A tool in this process may change its input, and ours is kept.
  return tool.invoke(JSON.parse(JSON.stringify(input)), { timeoutMs, signal });
}

function exchangeOf(
  tool: ToolModel,
  step: Step,
  { outcome, requests, ms }: Heard,
  limitMs: number,
  sent = ++serial,
): Exchange {
  const { input } = step;
  const answer = readAnswer(outcome);
  return {
    tool,
    step,
    input,
    valid: tool.accepts(input),
    outcome,
    requests,
    serial: sent,
    ms,
    limitMs,
    ...answer,
    worked: answer.worked && !stumbles({ outcome, requests }),
    // A failure that the stand-in played is no trouble to wait out.
    ...(step.replies && { trouble: undefined }),
  };
}

export const withheld = (tool: ToolModel, step: Step, why: string): Exchange => ({
  ...exchangeOf(tool, step, { outcome: { kind: "refused", code: "withheld", message: why }, requests: [], ms: 0 }, 0),
  withheld: why,
});
