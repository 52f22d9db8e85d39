import type { Json } from "@toolpact/core";
import type { Stage } from "../checks/check.js";
import { checks } from "../checks/index.js";
import { rowsIn } from "../checks/relations/pages.js";
import { isMoot } from "../checks/shared/stand-in.js";
import type { Knowledge } from "../learn/knowledge.js";
import { onlyLooks } from "../model/deeds.js";
import { does } from "../model/roles.js";
import { needsInput, OBSERVER, type ToolModel } from "../model/tool.js";
import type { Explorer } from "../propose/explorer.js";
import { firstSuccess, reach, survey } from "../propose/reach.js";
import { rescue, sequences } from "../propose/sequences.js";
import { stock } from "../propose/stock.js";
import type { Plan } from "../scenario.js";
import { Random } from "../values/random.js";
import type { Job } from "./drive.js";
import type { Run } from "./run.js";

export interface Phase {
  /** For the report, if the time limit cuts it short. A phase that a later one makes up for has none. */
  what?: string;
  /** The share of the run's time by which it has to end. */
  until: number;
  tools(): Explorer[];
  jobs(explorer: Explorer): Iterable<Job>;
  /** Whether the tools' jobs are played in step, and not in turn. Only for readers. */
  together?: true;
  /** Whether it goes round for as long as one tool's first success may open the way for another's. */
  repeats?: true;
}

/** The shares of a tool's inputs that may be spent by the end of each step. */
const SHARE = { helper: 0.15, first: 0.2, beforeWrites: 0.6, explore: 0.9, all: 1 };

/** Of a wrapper, every tool has one attempt at a first success before any has more. */
const FIRST_ATTEMPTS = [1, 6];

/**
 * The order of a run. Every tool gets its most telling inputs before any gets the rest. What can only be seen in the
 * server's own data comes before any write, and deletions, bulk and invalid input come late.
 */
export function* phasesOf(run: Run): Iterable<Phase> {
  const { known } = run;
  const all = run.explorers.filter(({ tool }) => tool.contract !== OBSERVER);
  const isTested = ({ tool }: Explorer): boolean => run.tallyOf(tool).reported;
  const isUnreached = ({ tool }: Explorer): boolean => !known.of(tool).reached;
  const readers = all.filter(({ tool }) => !tool.writes).sort((a, b) => neediness(a.tool) - neediness(b.tool));
  const writers = all
    .filter(({ tool }) => tool.writes)
    .sort((a, b) => Number(does(b.tool, "creates")) - Number(does(a.tool, "creates")));
  const builders = writers.filter(({ tool }) => !does(tool, "destroys"));
  const destroyers = writers
    .filter((one) => isTested(one) && does(one.tool, "destroys"))
    .sort((a, b) => neediness(b.tool) - neediness(a.tool));
  const testedBuilders = builders.filter(isTested);
  const explored = readers.filter((one) => isTested(one) || neediness(one.tool) <= 1);
  const affected = (): Explorer[] =>
    readers.filter(({ tool }) => writers.some((writer) => known.of(writer.tool).shownBy.has(tool)));

  const own = (plans: (explorer: Explorer) => Iterable<Plan<unknown>>) =>
    function* (explorer: Explorer): Iterable<Job> {
      for (const plan of plans(explorer)) yield { tool: explorer.tool, plan };
    };
  const spend = (how: "explore" | "fill", share: number): Phase["jobs"] =>
    own(function* (explorer) {
      yield survey(explorer);
      yield* explorer[how](isTested(explorer) ? share : Math.min(share, SHARE.helper));
      yield survey(explorer);
    });
  const { knownInputs = {} } = run.session;
  const givenTo = ({ tool: { name } }: Explorer): Json[] =>
    Object.hasOwn(knownInputs, name) ? (knownInputs[name] ?? []) : [];
  const reaching = own((explorer) => [reach(explorer, givenTo(explorer))]);
  const writersNear = ({ tool }: Explorer): Explorer[] =>
    known.relatedTo(tool).flatMap((other) => writers.find((one) => one.tool === other) ?? []);
  const rescuing = own(function* (stuck) {
    yield* rescue(stuck, writersNear(stuck));
    yield survey(stuck);
  });
  /** How many rows each tool had to show when its answers were compared. */
  const compared = new Map<Explorer, number>();
  const rowsOf = ({ tool }: Explorer): number =>
    Math.max(0, ...known.of(tool).successes.map((one) => rowsIn(one).length));
  /** How many kinds of call each tool had made when its requests were probed to the end. */
  const probed = new Map<Explorer, number>();
  const stage = (name: Stage) =>
    function* (explorer: Explorer): Iterable<Job> {
      const kinds = known.of(explorer.tool).traffic.calls.length;
      const isProbed = name === "explored" && probed.get(explorer) === kinds;
      if (isTested(explorer)) yield* proposals(run, name, explorer.tool, isProbed);
      if (name === "sending") probed.set(explorer, kinds);
      if (name === "stocked" && !isUnreached(explorer)) compared.set(explorer, rowsOf(explorer));
    };
  /** The tools that worked, or had rows, too late for the comparisons. */
  const latecomers = (some: Explorer[]) => (): Explorer[] =>
    some.filter(
      (one) =>
        !isUnreached(one) &&
        (!compared.has(one) || ((compared.get(one) ?? 0) < 2 && onlyLooks(one.tool) && rowsOf(one) > 2)),
    );
  const firstCall = function* (explorer: Explorer): Iterable<Job> {
    if (known.of(explorer.tool).calls === 0) yield* stage("untouched")(explorer);
    yield* reaching(explorer);
  };
  const needless = readers.filter(({ tool }) => !needsInput(tool));
  const hasWriters = writers.length > 0;
  const needsRows = ({ tool }: Explorer): boolean =>
    checks.some(
      (check) =>
        check.stages?.includes("stocked") && run.findings.isOn(check) && !isMoot(check, known.of(tool).traffic),
    );
  const early = hasWriters ? 0.5 : 1;

  const reachingReaders: Phase[] = [
    { what: "examples", until: 0.2, tools: () => readers, jobs: stage("start"), together: true },
    ...needless.map((reader): Phase => ({ until: 0.15, tools: () => [reader], jobs: firstCall })),
    { until: 0.2, tools: () => needless.filter(isUnreached), jobs: reaching, together: true },
    {
      until: 0.5 * early,
      tools: () => readers.filter((one) => isUnreached(one) || one.full === undefined),
      jobs: reaching,
      together: true,
      repeats: true,
    },
  ];
  const wrapping: Phase[] = [
    ...FIRST_ATTEMPTS.map(
      (most): Phase => ({
        until: 0.25,
        tools: () => [...readers, ...builders, ...destroyers].filter(isUnreached),
        jobs: own((one) => [firstSuccess(one, givenTo(one), most)]),
      }),
    ),
    { until: 0.35, tools: () => all.filter(isTested), jobs: own((one) => [survey(one)]) },
    { until: 0.75, tools: () => all, jobs: stage("sending") },
  ];
  const reading: Phase[] = [
    { what: "comparisons", until: 0.6 * early, tools: () => readers, jobs: stage("reached") },
    { what: "comparisons", until: 0.65 * early, tools: () => readers, jobs: stage("stocked") },
    {
      until: 0.7 * early,
      tools: () => explored,
      jobs: spend("explore", hasWriters ? SHARE.beforeWrites : SHARE.explore),
      together: true,
    },
    { until: 0.72 * early, tools: () => readers.filter(isTested), jobs: own((one) => one.finishIds()), together: true },
    { what: "comparisons", until: 0.75 * early, tools: latecomers(readers), jobs: stage("stocked") },
    { what: "comparisons", until: 0.8 * early, tools: () => readers, jobs: stage("explored") },
  ];
  const reachingWriters: Phase[] = [
    { what: "examples", until: 0.45, tools: () => writers, jobs: stage("start") },
    {
      until: 0.6,
      tools: () => [...builders, ...readers].filter((one) => isUnreached(one) || one.full === undefined),
      jobs: reaching,
      repeats: true,
    },
  ];
  const writing: Phase[] = [
    { until: 0.61, tools: () => builders.filter(needsRows), jobs: own((one) => [stock(one)]) },
    {
      what: "comparisons",
      until: 0.63,
      tools: () => [...readers, ...builders, ...destroyers],
      jobs: stage("stocked"),
    },
    { until: 0.64, tools: () => testedBuilders, jobs: spend("explore", SHARE.first) },
    { what: "comparisons", until: 0.7, tools: () => [...affected(), ...builders], jobs: stage("reached") },
    {
      what: "sequences",
      until: 0.74,
      tools: () => builders,
      jobs: own((creator) => sequences(creator, writersNear(creator).filter(isTested))),
    },
    { until: 0.76, tools: () => [...testedBuilders, ...explored].filter(isUnreached), jobs: rescuing },
    { what: "comparisons", until: 0.77, tools: latecomers([...readers, ...builders]), jobs: stage("stocked") },
    { until: 0.78, tools: () => testedBuilders, jobs: spend("explore", SHARE.explore) },
    {
      until: 0.8,
      tools: () => {
        for (const reader of affected()) reader.startOver();
        return explored;
      },
      jobs: spend("explore", SHARE.explore),
      together: true,
    },
    { what: "comparisons", until: 0.84, tools: () => [...builders, ...affected()], jobs: stage("explored") },
    { until: 0.86, tools: () => destroyers, jobs: reaching },
    { until: 0.87, tools: () => destroyers.filter(isUnreached), jobs: rescuing },
    { what: "comparisons", until: 0.88, tools: latecomers(destroyers), jobs: stage("stocked") },
    { what: "comparisons", until: 0.88, tools: () => destroyers, jobs: stage("reached") },
    { what: "inputs", until: 0.89, tools: () => destroyers, jobs: spend("fill", SHARE.explore) },
    { what: "comparisons", until: 0.89, tools: () => destroyers, jobs: stage("explored") },
  ];
  const closing: Phase[] = [
    { what: "invalid inputs", until: 0.9, tools: () => readers, jobs: stage("end"), together: true },
    {
      what: "inputs",
      until: 0.9,
      tools: () => readers.filter(isTested),
      jobs: spend("fill", SHARE.all),
      together: true,
    },
    { what: "inputs", until: 0.9, tools: () => [...testedBuilders, ...destroyers], jobs: spend("fill", SHARE.all) },
    {
      what: "inputs",
      until: 0.9,
      tools: () => [...destroyers, ...testedBuilders.toReversed()],
      jobs: own((one) => one.catchUp()),
    },
    // An invalid write that is accepted may spoil the state for everything after it.
    { what: "invalid inputs", until: 0.93, tools: () => [...builders, ...destroyers], jobs: stage("end") },
  ];

  let isWrapper = false;
  for (const phases of [reachingReaders, reading, ...(hasWriters ? [reachingWriters, writing] : []), closing]) {
    yield* phases;
    // What a reader shows of the server's own data is still compared before any write.
    const hasOwnData = readers.some((one) => !isUnreached(one) && !known.of(one.tool).traffic.isStoodIn);
    if (isWrapper || !wrapsWebApi(known) || (hasOwnData && phases === reachingReaders)) continue;
    // The stand-in keeps nothing, so no order of calls spoils another, and its checks are the ones that tell.
    isWrapper = true;
    run.shareWhatIsLeft();
    yield* wrapping;
    run.shareWhatIsLeft();
  }
}

/** Whether the stand-in has answered for most of the tools that have been called. */
function wrapsWebApi(known: Knowledge): boolean {
  const called = known.tools.map((tool) => known.of(tool)).filter(({ calls }) => calls > 0);
  return 2 * called.filter(({ traffic }) => traffic.isStoodIn).length > called.length;
}

/** Tools that list things come first, since the others need what they list. */
function neediness(tool: ToolModel): number {
  const required = [...tool.fields.values()].filter((field) => field.required && field.takes);
  return 2 * Math.min(required.length, 3) + (does(tool, "lists") ? 0 : 1);
}

function* proposals(
  { known, findings, options }: Run,
  stage: Stage,
  tool: ToolModel,
  isProbed: boolean,
): Iterable<Job> {
  for (const check of checks) {
    if (isProbed && check.stages?.includes("sending")) continue;
    if (!check.stages?.includes(stage) || !findings.isOn(check) || isMoot(check, known.of(tool).traffic)) continue;
    const random = new Random(options.seed, `${tool.name} ${check.id} ${stage} ${known.writes.length > 0}`);
    for (const plan of check.propose?.({ tool, known, random }, stage) ?? []) {
      if (check.once && findings.suspects(tool, check)) break;
      yield { tool, plan, check };
    }
  }
}
