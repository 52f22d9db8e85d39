import type { Json } from "@toolpact/core";

const QUICK_MS = 250;
const LIMIT_MS = { quick: 5_000, slow: 10_000 };
const PATIENCE_MS = { first: 2_000, again: 500 };

/** How fast a tool answers, and so how long an answer is worth waiting for. */
export class Pace {
  spentMs = 0;
  timeouts = 0;
  deaths = 0;
  outages = 0;
  /** The call that was waited for longest in vain, until the `responds` check has judged it. */
  unanswered: { input: Json; waitedMs: number } | undefined;
  /** Values, as `place=value`, that hung or killed the tool, and aren't worth the wait a second time. */
  readonly costly = new Set<string>();
  #quickAnswers = 0;
  slowAnswers = 0;

  answered(tookMs: number): void {
    if (tookMs < QUICK_MS) this.#quickAnswers++;
    else this.slowAnswers++;
  }

  get silent(): boolean {
    return this.#quickAnswers + this.slowAnswers === 0;
  }

  get quick(): boolean {
    return this.#quickAnswers > 4 * this.slowAnswers;
  }

  /** Whether it has ever kept us waiting. */
  get lagged(): boolean {
    return this.timeouts + this.slowAnswers > 0;
  }

  /** How long a call must go unanswered to be a finding. */
  limitMs(chosen: number | undefined): number {
    return chosen ?? (this.quick ? LIMIT_MS.quick : LIMIT_MS.slow);
  }

  /** How long to wait while exploring. A call that outlasts this is tried once more, with the whole limit. */
  patienceMs(chosen: number | undefined): number {
    const limit = this.limitMs(chosen);
    if (this.quick) return Math.min(limit, this.timeouts > 0 ? PATIENCE_MS.again : PATIENCE_MS.first);
    return this.silent && this.timeouts < 2 ? Math.min(limit, PATIENCE_MS.first) : limit;
  }
}
