import { masker } from "@toolpact/core";
import type { Check } from "../checks/check.js";
import { Knowledge } from "../learn/knowledge.js";
import { Learner } from "../learn/learner.js";
import { speaksOfFiles } from "../model/roles.js";
import type { ToolModel } from "../model/tool.js";
import type { HarnessOptions } from "../options.js";
import { Caller } from "../play/caller.js";
import { deadlineIn } from "../play/deadline.js";
import { Guard } from "../play/guard.js";
import { Explorer } from "../propose/explorer.js";
import type { Exchange, Step } from "../scenario.js";
import type { Session, Subject } from "../subject.js";
import { Findings } from "../triage/findings.js";
import { Lab } from "../triage/lab.js";
import { Secrets } from "../triage/secrets.js";
import { textsIn } from "../values/leaves.js";
import { Random } from "../values/random.js";
import { Tally } from "./tally.js";

const DEFAULT_RUNS = 200;
const DEFAULT_TIME_MS = { all: 60_000, aTool: 1_000 };
const LIMIT_MS = { quick: 5_000, slow: 10_000, stalled: 1_000 };
/** The share of the time after which confirming comes before exploring. */
const LATE = 0.7;
const RECENT = 200;
/** Answers are searched for secrets until they add up to this many characters, and after that only the short ones. */
const SEARCHED = { all: 200_000, short: 400 };

const isStalled = ({ replies = [] }: Step): boolean =>
  replies.some((one) => "failure" in one && one.failure === "stall");

/** Is told of each call that a run asks for, in order, and of each plan that a check would judge. */
export interface Recorder {
  played(exchange: Exchange): void;
  planned(check: Check, tool: ToolModel, exchanges: Exchange[]): void;
}

export interface Cast {
  /** The tools that may be called, in the order of their listing. */
  tools: ToolModel[];
  /** Those among them that are under test. */
  reported: ReadonlySet<ToolModel>;
  /** With one, the run only explores: it looks into nothing that it turns up. */
  recorder?: Recorder;
}

/** The parts of one run, wired together. */
export class Run {
  readonly known: Knowledge;
  readonly learner: Learner;
  readonly secrets: Secrets;
  readonly findings: Findings;
  readonly caller: Caller;
  readonly lab: Lab;
  readonly explorers: Explorer[];
  readonly maxTimeMs: number;
  readonly recorder: Recorder | undefined;
  /** The latest calls of the session being explored. */
  readonly recent: Exchange[] = [];
  /** Settles when every suspect so far has been looked into. */
  inquiries: Promise<void> = Promise.resolve();
  /** Why no more calls are made, where that is the server's doing. */
  stopped: string | undefined;
  /** Whether the session has accepted an invalid write, so that a failure on it may be no fault of the tool that fails. */
  tainted = false;
  readonly #tallies = new Map<ToolModel, Tally>();
  readonly #started = performance.now();
  /** When the time that is being shared out began. */
  #sharedSince = this.#started;
  readonly #end = new AbortController();
  #searched = 0;

  constructor(
    subject: Subject,
    readonly session: Session,
    { tools, reported, recorder }: Cast,
    readonly options: HarnessOptions & { seed: number },
  ) {
    const { runs = DEFAULT_RUNS, seed, signal: interruption, rateLimit, onEvent } = options;
    this.maxTimeMs = options.maxTimeMs ?? Math.max(DEFAULT_TIME_MS.all, DEFAULT_TIME_MS.aTool * reported.size);
    this.recorder = recorder;
    this.secrets = new Secrets(session);
    this.known = new Knowledge(tools, {
      ...options,
      runs,
      secrets: this.secrets.held,
      mask: masker(this.secrets.held),
    });
    this.learner = new Learner(this.known);
    this.findings = new Findings(options, this.secrets);
    this.lab = new Lab(subject, session, runs >= DEFAULT_RUNS / 2 && !recorder);
    this.explorers = tools.map((tool) => new Explorer(tool, this.known, new Random(seed, tool.name)));
    for (const tool of tools) this.#tallies.set(tool, new Tally(tool, this.known.of(tool), reported.has(tool)));

    this.caller = new Caller({
      tools: new Map(tools.map((tool) => [tool.name, tool])),
      guard: new Guard({
        listed: new Set(textsIn([options.knownValues ?? {}, session.knownInputs ?? {}])),
        realFiles: !subject.throwawayFiles,
        hasFiles: session.tools.some(({ contract }) => speaksOfFiles(contract)),
        wasShown: (text) => this.known.columns.all.some((column) => !column.meantFor && column.has(text)),
      }),
      limitMs: (tool, step) =>
        options.timeoutMs ??
        LIMIT_MS[step && isStalled(step) ? "stalled" : this.known.of(tool).quick ? "quick" : "slow"],
      signal: deadlineIn(this.maxTimeMs, this.#end.signal, interruption),
      rateLimit,
      onCall: (exchange) => {
        this.tallyOf(exchange.tool).count(exchange);
        this.#searchForSecrets(exchange);
        onEvent?.({ type: "called", tool: exchange.tool.name, outcome: exchange.outcome.kind });
      },
    });
  }

  tallyOf(tool: ToolModel): Tally {
    return this.#tallies.get(tool) as Tally;
  }

  get isLate(): boolean {
    return performance.now() - this.#started > LATE * this.maxTimeMs;
  }

  /** From here on, a share is one of the time that is left. */
  shareWhatIsLeft(): void {
    this.#sharedSince = performance.now();
  }

  /** Whether the run has ended, or has used up this share of its time. */
  isPast(share: number): boolean {
    const isOver = this.stopped !== undefined || this.caller.rules.signal?.aborted === true;
    const sharedMs = Math.max(0, this.#started + this.maxTimeMs - this.#sharedSince);
    return isOver || performance.now() - this.#sharedSince >= share * sharedMs;
  }

  /** Makes no more calls, and closes the sessions that it opened. */
  close(): Promise<void> {
    this.#end.abort();
    return this.lab.close();
  }

  remember(exchange: Exchange): void {
    if (this.recent.push(exchange) > RECENT) this.recent.shift();
  }

  #searchForSecrets(exchange: Exchange): void {
    const isNew = this.tallyOf(exchange.tool).succeeded <= 3;
    if (!isNew && exchange.size > SEARCHED.short && this.#searched > SEARCHED.all) return;
    this.#searched += exchange.size;
    this.secrets.learn(exchange);
  }
}
