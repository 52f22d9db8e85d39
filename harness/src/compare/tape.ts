import type { Check } from "../checks/check.js";
import type { ToolModel } from "../model/tool.js";
import type { Exchange } from "../scenario.js";
import type { Recorder } from "../schedule/run.js";

/** What a side made of each step of a scenario. There is a gap where it was not asked. */
export type Track = readonly (Exchange | undefined)[];

/** Calls that a check asked for, and would judge together. */
export interface Experiment {
  check: Check;
  tool: ToolModel;
  /** Their places on the tape. */
  steps: number[];
}

/** An exploration of the old version, as one long scenario. */
export class Tape implements Recorder {
  readonly exchanges: Exchange[] = [];
  readonly experiments: Experiment[] = [];
  /** From this step on, searches are made for rows that can't tie. */
  rankingsFrom = Number.POSITIVE_INFINITY;
  /** From this step on, writes are sent side by side. What a call then answers is for a check to judge. */
  racesFrom = Number.POSITIVE_INFINITY;
  readonly #places = new Map<Exchange, number>();

  played(exchange: Exchange): void {
    this.#places.set(exchange, this.exchanges.push(exchange) - 1);
  }

  planned(check: Check, tool: ToolModel, exchanges: Exchange[]): void {
    this.experiments.push({ check, tool, steps: exchanges.flatMap((one) => this.#places.get(one) ?? []) });
  }
}
