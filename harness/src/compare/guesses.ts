import type { Knowledge } from "../learn/knowledge.js";
import type { Exchange, Step } from "../scenario.js";
import { asSteps, inOrder, withHistory, withMakers } from "../triage/lineage.js";
import type { Suspect } from "./suspects.js";
import type { Tape } from "./tape.js";

const MAX_RECENT = 30;
const MAX_WRITES = 400;

export interface Scope {
  /** Whether the costly guesses are allowed. */
  digs: boolean;
  /** The writes to leave out. */
  omits(write: Exchange): boolean;
}

/** Scenarios that may show it, the shortest first. */
export function* guesses(
  known: Knowledge,
  { exchanges }: Tape,
  { showings }: Suspect,
  { digs, omits }: Scope,
): Generator<Step[]> {
  const tried = new Set<string>();
  const evidenceAt = (steps: number[]): Exchange[] => steps.flatMap((step) => exchanges[step] ?? []);
  const [earliest = []] = showings;
  const evidence = evidenceAt(earliest);
  const before = exchanges.slice(0, Math.min(...earliest)).filter(({ step }) => !step.replies);
  const writes = before.filter((one) => one.tool.writes && one.worked);
  const reads = before.filter((one) => !one.tool.writes && one.worked).slice(0, MAX_WRITES);

  function* chains(): Generator<Exchange[]> {
    const history = withHistory(known, evidence);
    // A listing names nothing, so it has no history. What it shows is most likely the doing of the write before it.
    const latest = evidence.some(({ tool }) => tool.writes) ? undefined : writes.at(-1);
    if (latest && history.length === evidence.length) yield inOrder([...withHistory(known, [latest]), ...evidence]);
    else yield history;
    // The tool agreed until a write since then parted the two, unless it looks at something else now.
    const agreed = before.findLast((one) => one.tool === evidence.at(-1)?.tool && one.worked)?.serial ?? 0;
    const since = writes.filter(({ serial }) => serial > agreed).slice(-MAX_RECENT);
    yield withMakers(known, [...withHistory(known, evidence), ...since], reads);
    if (!digs) return;
    yield withMakers(known, inOrder([...writes.slice(-MAX_WRITES), ...evidence]), reads);
    // A tool may remember what only looks like a read.
    yield inOrder([...before.slice(-MAX_RECENT), ...withHistory(known, evidence)]);
  }
  for (const chain of chains()) {
    const steps = asSteps(
      known,
      chain.filter((one) => evidence.includes(one) || !omits(one)),
    );
    if (tried.size < tried.add(JSON.stringify(steps)).size) yield steps;
  }
}
