import type { ToolModel } from "../model/tool.js";
import { wasServed } from "../read/served.js";
import type { Exchange } from "../scenario.js";
import { objectOf, valuesIn } from "../values/leaves.js";
import { Traffic } from "./traffic.js";

const SUCCESSES_KEPT = 24;
const TOUCHED_KEPT = 1_000;
/** An answer past this size is too slow to ask for again and again. */
const RICH_ENOUGH = 40_000;
const BROKEN_AFTER = 20;
const QUICK_MS = 250;

/** What the calls so far have shown of one tool. */
export class Experience {
  calls = 0;
  invalidCalls = 0;
  #faulty = 0;
  #sound = 0;
  /** Calls that worked: the first ones, and a sample of the later. */
  readonly successes: Exchange[] = [];
  /** The success that gave the most. */
  richest: Exchange | undefined;
  /** The values that it has worked with, as `place=value`. */
  readonly touched = new Set<string>();
  /** The places in its answers that change by themselves. */
  readonly noise = new Set<string>();
  /** The readers that show what it writes. */
  readonly shownBy = new Set<ToolModel>();
  readonly traffic = new Traffic();
  /** The characters of all its answers, of the latest, and of its writes that worked. */
  readonly volume = { read: 0, latest: 0, stored: 0 };
  /** These two decide how long an answer is worth waiting for, and never what is sent. */
  quickAnswers = 0;
  slowAnswers = 0;

  get reached(): boolean {
    return this.successes.length > 0;
  }

  /** Whether nearly every call that gets through shows an error, so that more would only show it again. */
  get broken(): boolean {
    return this.#faulty >= BROKEN_AFTER && this.#faulty > 2 * this.#sound;
  }

  /** Notes what the checks made of a call. */
  judged({ worked }: Exchange, isFaulty: boolean): void {
    if (isFaulty) this.#faulty++;
    else if (worked) this.#sound++;
  }

  get quick(): boolean {
    return this.quickAnswers > 4 * this.slowAnswers;
  }

  add(exchange: Exchange): void {
    const { tool, input, size, outcome, ms, valid } = exchange;
    this.calls++;
    if (!valid) this.invalidCalls++;
    this.volume.read += size;
    this.volume.latest = size;
    if (outcome.kind !== "timed-out") this[ms < QUICK_MS ? "quickAnswers" : "slowAnswers"]++;
    if (!valid || !wasServed(exchange)) return;

    if (tool.writes) this.volume.stored += JSON.stringify(input).length;
    const isRicher = ({ size: best }: Exchange): boolean =>
      size < RICH_ENOUGH && size > best && Object.keys(objectOf(input)).every((name) => tool.fields.has(`/${name}`));
    if (!this.richest || input === this.richest.input || isRicher(this.richest)) this.richest = exchange;
    if (this.touched.size < TOUCHED_KEPT) for (const value of valuesIn(input)) this.touched.add(value);
    if (size >= RICH_ENOUGH && this.reached) return;
    if (this.successes.some((success) => success.input === input)) return;
    if (this.successes.length >= SUCCESSES_KEPT) this.successes.splice(SUCCESSES_KEPT / 2, 1);
    this.successes.push(exchange);
  }
}
