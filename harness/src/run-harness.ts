import { randomInt } from "node:crypto";
import type { Contract } from "@toolpact/core";
import { isSession, subjectOf } from "./adopted.js";
import { prefixOf } from "./model/deeds.js";
import { seemsToWrite } from "./model/roles.js";
import { modelOf, OBSERVER, type ToolModel } from "./model/tool.js";
import type { HarnessOptions } from "./options.js";
import type { Report, ToolReport } from "./report.js";
import { Run } from "./schedule/run.js";
import { conduct } from "./schedule/schedule.js";
import { summarise, untested } from "./schedule/summary.js";
import type { Session, Subject } from "./subject.js";
import { objectOf } from "./values/leaves.js";

const NEEDS_WRITES = "It isn't marked read-only, so calling it may change real data. Pass --allow-writes to test it.";
const NEEDS_TASKS = "It can only be called as an MCP task, which toolpact can't do.";

/**
 * Tests tools against their contracts, and prints nothing. Given a `Subject`, it opens and closes sessions as it needs
 * them. Given tools that are open, it leaves them open, and has to confirm each error in place. It also takes the
 * tools of the AI SDK, LangChain and OpenAI Agents, and an `McpServer` or its factory.
 */
export async function runHarness(given: Subject | Session | object, options: HarnessOptions = {}): Promise<Report> {
  if (isSession(given)) return test({ open: async () => given, reopens: false }, given, options);
  const subject = await subjectOf(given);
  const session = await subject.open();
  return test(subject, session, options).finally(() => session.close());
}

async function test(subject: Subject, session: Session, given: HarnessOptions): Promise<Report> {
  const options = { ...given, seed: given.seed ?? randomInt(2 ** 31) };
  const contracts = session.tools.map(({ contract }) => contract);
  const chosen = choose(contracts, options);
  const needed = contracts.filter((contract) => chosen.includes(contract) || helps(contract, subject, options));
  const prefix = prefixOf(contracts);
  const entries = new Map(needed.map((contract) => [contract, enlist(contract, options, prefix)]));
  const models = [...entries.values()].filter((entry) => "contract" in entry);
  const reported = new Set(models.filter(({ contract }) => chosen.includes(contract)));
  const tools = session.observe ? [...models, modelOf(OBSERVER, options.seed)] : models;

  const run = new Run(subject, session, { tools, reported }, options);
  options.onEvent?.({ type: "run-started", seed: options.seed, tools: [...reported].map(({ name }) => name) });
  await conduct(run).finally(() => run.close());

  const reports = chosen.map((contract) => {
    const entry = entries.get(contract) as ToolModel | ToolReport;
    if ("contract" in entry) return summarise(run, run.tallyOf(entry));
    return { ...entry, reason: run.findings.oneLine(entry.reason ?? "") };
  });
  const report = {
    seed: options.seed,
    ...(options.signal?.aborted && { interrupted: true }),
    tools: run.secrets.mask(reports),
  };
  options.onEvent?.({ type: "run-finished", report });
  return report;
}

function choose(contracts: Contract[], { only, shard, replayOnly, saved = [] }: HarnessOptions): Contract[] {
  return contracts
    .filter(({ name }) => only?.includes(name) ?? true)
    .filter((_, index) => !shard || index % shard.count === shard.index - 1)
    .filter(({ name }) => !replayOnly || saved.some(({ tool }) => tool === name));
}

/** Whoever names the tools to test doesn't expect others to write where it lasts, except as a saved finding's steps. */
export function helps(
  contract: Contract,
  { throwawayFiles, offline }: Subject,
  { only, saved = [], replayOnly }: HarnessOptions,
): boolean {
  if (replayOnly) return saved.some(({ steps }) => steps?.some(({ tool }) => tool === contract.name));
  return !only || !seemsToWrite(contract) || (throwawayFiles === true && offline === true);
}

export function enlist(
  contract: Contract,
  { allowWrites, seed }: HarnessOptions & { seed: number },
  prefix: string,
): ToolModel | ToolReport {
  const { name, effect, listed, outputSchema } = contract;
  const hasOutput = outputSchema !== undefined;
  if (objectOf(listed?.execution).taskSupport === "required") return untested(name, "skipped", NEEDS_TASKS, hasOutput);
  if (effect !== "read" && !allowWrites) return untested(name, "skipped", NEEDS_WRITES, hasOutput);
  try {
    return modelOf(contract, seed, prefix);
  } catch (error) {
    return untested(name, "inconclusive", `Its input schema can't be used. ${(error as Error).message}`, hasOutput);
  }
}
