import { type Contract, isRecord, type Json, type JsonSchema, type Outcome, type Tool } from "@toolpact/core";
import { coverageOf } from "@toolpact/generate";
import { compile, type SchemaIssue } from "@toolpact/schema";
import { type Field, fieldsOf } from "../inputs/fields.js";
import type { Proposal } from "../inputs/ground.js";
import { objectOf, valuesIn } from "../inputs/leaves.js";
import { Repairs } from "../inputs/repair.js";
import { Supply } from "../inputs/supply.js";
import type { Finding } from "../report.js";
import { relatedTo } from "../state/related.js";
import type { Exchange } from "./exchange.js";
import { Pace } from "./pace.js";
import { Random } from "./random.js";
import { seemsToWrite } from "./roles.js";
import type { Run } from "./run.js";

const SUCCESSES_KEPT = 24;
const TOUCHED_KEPT = 1_000;
/** An answer past this size is too slow to ask for again and again. */
const RICH_ENOUGH = 40_000;
/** In characters an input, on average. Past these, more calls mostly measure how the server copes with bulk. */
const HEAVY = { read: 5_000, stored: 150, listing: 100 };
const NEIGHBOURS = 4;
const MIN_BUDGET_MS = 15_000;
const BUDGET_PER_INPUT_MS = 100;

type Coverage = ReturnType<typeof coverageOf>;

/** One tool under test, and all that the run knows of it. Throws if its input schema can't be used. */
export class Target {
  readonly name: string;
  readonly contract: Contract;
  readonly writes: boolean;
  readonly schema: JsonSchema;
  readonly issuesIn: (input: unknown) => SchemaIssue[];
  readonly fields: Map<string, Field>;
  readonly random: Random;
  readonly supply: Supply;
  readonly repairs = new Repairs();
  readonly pace = new Pace();
  readonly coverage: { input: Coverage; output?: Coverage };
  readonly outcomes: Partial<Record<Outcome["kind"], number>> = {};
  /** By check and cause. */
  readonly findings = new Map<string, Finding>();
  /** Inputs that worked: the first ones, and a sample of the later. */
  readonly successes: Json[] = [];
  /** The values that it has worked with, as `place=value`. */
  readonly touched = new Set<string>();
  /** The success that gave the most. */
  richest: Exchange | undefined;
  /** The places in its answers that change by themselves. */
  readonly volatile = new Set<string>();
  /** The readers that show what this tool writes. */
  readonly shownBy = new Set<Target>();
  calls = 0;
  succeeded = 0;
  /** The calls that count against `runs`. */
  inputs = 0;
  /** The characters of all its answers, of the latest, and of its writes that worked. */
  readonly volume = { read: 0, latest: 0, stored: 0 };
  /** Bulky writes that wait for the end of the run. Undefined once they no longer have to. */
  putOff: Proposal[] | undefined = [];
  lastRefusal: string | undefined;
  /** Why a saved sequence didn't get as far as its fault. */
  unreplayed: string | undefined;
  /** Why it is called no more. */
  stopped: string | undefined;

  constructor(
    readonly run: Run,
    readonly tool: Tool<unknown>,
    /** False for a tool that is only called to learn values for the others. */
    readonly reported: boolean,
  ) {
    const { contract } = tool;
    if (!isRecord(contract.inputSchema)) throw new Error("It has none.");
    this.name = contract.name;
    this.contract = contract;
    this.writes = seemsToWrite(contract);
    this.schema = contract.inputSchema.type ? contract.inputSchema : { ...contract.inputSchema, type: "object" };
    this.issuesIn = compile(this.schema);
    this.fields = fieldsOf(this.schema, this.name);
    this.random = new Random(run.seed, this.name);
    this.supply = new Supply(this);
    this.coverage = { input: coverageOf(this.schema), ...outputCoverage(contract) };
  }

  accepts(input: Json): boolean {
    return this.issuesIn(input).length === 0;
  }

  get budgetMs(): number {
    return this.run.options.timeBudgetMs ?? Math.max(MIN_BUDGET_MS, BUDGET_PER_INPUT_MS * this.run.runs);
  }

  get callable(): boolean {
    return !this.stopped && !this.run.options.signal?.aborted && this.pace.spentMs < this.budgetMs;
  }

  /** Whether it has used less than this share of its inputs. The end of its time is kept for the checks that compare. */
  within(share: number): boolean {
    const runs = this.crowded ? this.run.runs / 2 : this.run.runs;
    return this.callable && this.inputs < share * runs && this.pace.spentMs < 0.8 * share * this.budgetMs;
  }

  get heavy(): boolean {
    const { volume, shownBy, run } = this;
    return volume.read > HEAVY.read * run.runs || (shownBy.size > 0 && volume.stored > HEAVY.stored * run.runs);
  }

  /** Whether the run's writes have piled up in an answer that this writer's neighbours give. Each write is then slow. */
  get crowded(): boolean {
    const isFull = (reader: Target): boolean => reader.volume.latest > HEAVY.listing * this.run.runs;
    return (
      this.writes &&
      relatedTo(this)
        .slice(0, NEIGHBOURS)
        .some(({ shownBy }) => [...shownBy].some(isFull))
    );
  }

  get reached(): boolean {
    return this.successes.length > 0;
  }

  keepSuccess(exchange: Exchange): void {
    const { input, size } = exchange;
    const isRicher = ({ size: best }: Exchange): boolean =>
      size < RICH_ENOUGH && size > best && Object.keys(objectOf(input)).every((name) => this.fields.has(`/${name}`));
    if (!this.richest || input === this.richest.input || isRicher(this.richest)) this.richest = exchange;
    if (this.touched.size < TOUCHED_KEPT) for (const value of valuesIn(input)) this.touched.add(value);
    if (this.successes.includes(input)) return;
    if (this.successes.length >= SUCCESSES_KEPT) this.successes.splice(SUCCESSES_KEPT / 2, 1);
    this.successes.push(input);
  }
}

function outputCoverage({ outputSchema }: Contract): { output?: Coverage } {
  try {
    return outputSchema ? { output: coverageOf(outputSchema, { side: "output" }) } : {};
  } catch {
    // The output-schema check reports a schema that can't be used.
    return {};
  }
}
