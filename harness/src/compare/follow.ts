import type { ToolModel } from "../model/tool.js";
import type { Caller } from "../play/caller.js";
import type { Exchange } from "../scenario.js";
import type { Session } from "../subject.js";
import { Aliases } from "./aliases.js";
import type { Disguise } from "./disguise.js";
import { works } from "./view.js";

const DEFAULT_WORKERS = 8;
/** A call that takes this much longer than it did is taken to hang. Whether it does is settled with the whole limit. */
const PATIENCE = { leastMs: 1_500, times: 10 };
/** Each costs a wait or a restart, and a few are enough to go on. */
const MAX_HARMS = 3;
const SLOW_MS = 1_000;

export const isHarmed = ({ outcome }: Exchange): boolean =>
  outcome.kind === "timed-out" || (outcome.kind === "crashed" && outcome.died === true);

/** As when a tool waits for a program that isn't there. */
const failedSlowly = (exchange: Exchange): boolean => !works(exchange) && exchange.ms > SLOW_MS;

export interface Manner {
  workers?: number | undefined;
  /** Where it may share a store with the tape's session, it makes things under names of its own. */
  disguise?: Disguise | undefined;
  /** The reads that need not be made, since their answers are known to be the tape's. */
  skips?(step: number): boolean;
  /** Settles when it may go on to this step. */
  awaits?(step: number): Promise<void>;
  onDeviation?(): void;
}

/** Plays the tape on another session, with the ids that this one gives. */
export class Follower {
  readonly track: (Exchange | undefined)[] = [];
  readonly aliases = new Aliases();
  /** The tools that have answered otherwise than on the tape, if only with an id that was new. */
  readonly deviating = new Set<ToolModel>();
  /** How many steps it has behind it. */
  #done = 0;
  #onProgress: (() => void) | undefined;
  readonly #harms = new Map<ToolModel, number>();
  /** How many of each tool's slow failures have failed here too. */
  readonly #waits = new Map<ToolModel, number>();

  constructor(
    readonly caller: Caller,
    readonly tape: readonly Exchange[],
    readonly manner: Manner,
  ) {}

  async follow(session: Session): Promise<void> {
    try {
      await this.#playAll(session);
    } finally {
      this.#done = Number.POSITIVE_INFINITY;
      this.#onProgress?.();
    }
  }

  async #playAll(session: Session): Promise<void> {
    while (this.#done < this.tape.length && !this.caller.rules.signal?.aborted) {
      const steps = this.#together(this.#done);
      await this.manner.awaits?.(Math.max(...steps));
      const meet = steps.some((step) => this.tape[step]?.step.beside);
      await Promise.all(steps.map((step) => this.#play(session, step, meet)));
      for (const step of steps) {
        // In company, a death or a wait may be any call's doing.
        const first = this.track[step];
        if (first && isHarmed(first) && steps.length > 1 && !meet) await this.#play(session, step, false);
        this.#note(step);
      }
      this.#done += steps.length;
      this.#onProgress?.();
    }
  }

  /** Settles when it has this step behind it. */
  async passes(step: number): Promise<void> {
    while (this.#done <= step) await new Promise<void>((resolve) => (this.#onProgress = resolve));
  }

  #note(step: number): void {
    const [leader, exchange] = [this.tape[step] as Exchange, this.track[step]];
    if (!exchange) return;
    if (isHarmed(exchange)) this.#harms.set(leader.tool, (this.#harms.get(leader.tool) ?? 0) + 1);
    if (failedSlowly(leader) && !works(exchange)) this.#waits.set(leader.tool, (this.#waits.get(leader.tool) ?? 0) + 1);
    if (this.aliases.learn(leader, exchange, step) && leader.outcome.faults?.length === exchange.outcome.faults?.length)
      return;
    this.deviating.add(leader.tool);
    this.manner.onDeviation?.();
  }

  /** The steps from here that were sent together, or else the reads that may be. */
  #together(start: number): number[] {
    const isFree = (one: Exchange | undefined): boolean =>
      one !== undefined && !one.tool.writes && !one.step.waitMs && one.requests.length === 0 && !isHarmed(one);
    const steps = [start];
    while (this.tape[start + steps.length]?.step.beside) steps.push(start + steps.length);
    if (steps.length > 1 || !isFree(this.tape[start])) return steps;
    const { workers = DEFAULT_WORKERS } = this.manner;
    while (steps.length < workers && isFree(this.tape[start + steps.length])) steps.push(start + steps.length);
    return steps;
  }

  async #play(session: Session, step: number, meet: boolean): Promise<void> {
    const leader = this.tape[step] as Exchange;
    const { tool, ms } = leader;
    const { disguise, skips } = this.manner;
    this.track[step] = skips?.(step) ? leader : undefined;
    if (this.track[step] || (this.#harms.get(tool) ?? 0) >= MAX_HARMS) return;
    if (failedSlowly(leader) && (this.#waits.get(tool) ?? 0) >= MAX_HARMS) return;
    const patienceMs = Math.ceil(PATIENCE.leastMs + (isHarmed(leader) ? 0 : PATIENCE.times * ms));
    const limitMs = Math.min(this.caller.rules.limitMs(tool, leader.step), patienceMs);
    const input = this.aliases.translate(leader);
    const own = { ...leader.step, input: disguise?.put(input) ?? input };
    const exchange = await this.caller.send(session, tool, own, limitMs, meet);
    if (!exchange.withheld) this.track[step] = disguise?.remove(exchange) ?? exchange;
  }
}
