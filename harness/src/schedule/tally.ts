import type { Json, Outcome } from "@toolpact/core";
import { type Coverage, coverageOf } from "@toolpact/generate";
import type { Experience } from "../learn/experience.js";
import type { ToolModel } from "../model/tool.js";
import { wasServed } from "../read/served.js";
import type { Exchange } from "../scenario.js";
import { valuesIn } from "../values/leaves.js";

const MAX_TIMEOUTS = 8;
const MAX_DEATHS = 12;
/** Past this many calls, only a sample of the inputs and answers is measured. */
const MEASURED = 400;
const SAMPLED = 50;

/** How one tool has fared. */
export class Tally {
  /** These three count every call, on whichever session. */
  calls = 0;
  succeeded = 0;
  readonly outcomes: Partial<Record<Outcome["kind"], number>> = {};
  /** Of the explorer's calls: how many there were, worked, and met trouble that says nothing about their input. */
  readonly explored = { calls: 0, worked: 0, troubled: 0 };
  readonly coverage: { input: Coverage; output?: Coverage };
  lastRefusal: string | undefined;
  lastTrouble: Exchange | undefined;
  /** Why it is called no more. */
  stopped: string | undefined;
  /** Why a finding could be neither confirmed nor dismissed. */
  doubt: string | undefined;
  /** What the time limit left undone. */
  readonly cut = new Set<string>();
  /** What each check has compared answers on. */
  readonly checked = new Map<string, Set<string>>();
  /** Whether it is known to hang, so that the next wait may be brief. */
  hangs = false;
  #timeouts = 0;
  #deaths = 0;
  /** Values, as `place=value`, that hung or killed it, and aren't worth the wait a second time. */
  readonly #costly = new Set<string>();

  constructor(
    readonly tool: ToolModel,
    readonly experience: Experience,
    /** False for a tool that is only called for the sake of the others. */
    readonly reported: boolean,
  ) {
    this.coverage = { input: coverageOf(tool.schema), ...outputCoverage(tool) };
  }

  count(exchange: Exchange): void {
    const { outcome, valid } = exchange;
    this.calls++;
    if (outcome.kind === "returned" && valid && wasServed(exchange)) this.succeeded++;
    this.outcomes[outcome.kind] = (this.outcomes[outcome.kind] ?? 0) + 1;
  }

  measure(exchange: Exchange, exploring: boolean): void {
    const { input, outcome, data, valid, trouble, admits, text } = exchange;
    const worked = wasServed(exchange);
    if (outcome.kind === "timed-out" && (++this.#timeouts >= MAX_TIMEOUTS || !this.reported || this.#neverAnswers))
      this.stopped = `${this.#timeouts} calls got no answer in time. If it is meant to be slow, raise --timeout.`;
    if (!valid) return;
    if (this.experience.calls < MEASURED || this.experience.calls % SAMPLED === 0) {
      this.coverage.input.add(input);
      if (worked && outcome.kind === "returned" && outcome.output !== undefined && data !== undefined)
        this.coverage.output?.add(data);
    }
    if (worked) this.explored.worked++;
    if (!exploring) return;
    this.explored.calls++;
    if (!worked) this.lastRefusal = admits ?? text;
    if (trouble) this.explored.troubled++;
    if (trouble) this.lastTrouble = exchange;
  }

  cover(check: string, subjects: string[]): void {
    if (subjects.length > 0) this.checked.set(check, new Set([...(this.checked.get(check) ?? []), ...subjects]));
  }

  /** Remembers an input that is known to hang or kill the tool. */
  avoid(input: Json, killed: boolean): void {
    if (killed && (++this.#deaths >= MAX_DEATHS || !this.reported)) this.stopped = "Its process died again and again.";
    for (const value of this.experience.reached ? valuesIn(input) : [])
      if (!this.experience.touched.has(value)) this.#costly.add(value);
  }

  isCostly(input: Json): boolean {
    return this.#costly.size > 0 && valuesIn(input).some((value) => this.#costly.has(value));
  }

  get #neverAnswers(): boolean {
    return this.#timeouts >= 2 && this.experience.quickAnswers + this.experience.slowAnswers === 0;
  }
}

function outputCoverage({ contract: { outputSchema } }: ToolModel): { output?: Coverage } {
  try {
    return outputSchema ? { output: coverageOf(outputSchema, { side: "output" }) } : {};
  } catch {
    // The output-schema check reports a schema that can't be used.
    return {};
  }
}
