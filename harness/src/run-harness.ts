import type { Sandbox, Tool } from "@toolpact/core";
import { oneLine } from "./engine/findings.js";
import { testAll } from "./engine/plan.js";
import { Run } from "./engine/run.js";
import { replaySaved } from "./engine/saved.js";
import { summarise, untested } from "./engine/summary.js";
import { Target } from "./engine/target.js";
import { objectOf } from "./inputs/leaves.js";
import { learnHints } from "./knowledge/hints.js";
import type { HarnessOptions } from "./options.js";
import type { Report, ToolReport } from "./report.js";

const NEEDS_WRITES = "It isn't marked read-only, so calling it may change real data. Pass --allow-writes to test it.";
const NEEDS_TASKS = "It can only be called as an MCP task, which toolpact can't do.";

/** Tests the subject's tools against their contracts. It prints nothing, and leaves the subject open. */
export async function runHarness(subject: Sandbox, options: HarnessOptions = {}): Promise<Report> {
  const run = new Run(subject, options);
  const chosen = choose(subject.tools, options);
  const entries = subject.tools.flatMap((tool) => {
    const reported = chosen.includes(tool);
    const entry = reported || helps(tool, options) ? enlist(run, tool, reported) : undefined;
    return entry && reported ? [entry] : [];
  });
  const tested = run.targets.filter(({ reported }) => reported);
  options.onEvent?.({ type: "run-started", seed: run.seed, tools: tested.map(({ name }) => name) });

  for (const target of run.targets) learnHints(target);
  for (const saved of options.saved ?? []) {
    const target = tested.find(({ name }) => name === saved.tool);
    if (target) await replaySaved(target, saved);
  }
  if (!options.replayOnly && tested.length > 0) await testAll(run);

  const report = {
    seed: run.seed,
    tools: run.mask(entries.map((entry) => (entry instanceof Target ? summarise(entry) : entry))),
  };
  options.onEvent?.({ type: "run-finished", report });
  return report;
}

function choose(tools: Tool<unknown>[], { only, shard, replayOnly, saved = [] }: HarnessOptions): Tool<unknown>[] {
  return tools
    .filter(({ contract }) => only?.includes(contract.name) ?? true)
    .filter((_, index) => !shard || index % shard.count === shard.index - 1)
    .filter(({ contract }) => !replayOnly || saved.some(({ tool }) => tool === contract.name));
}

/** Whoever names the tools to test doesn't expect others to write, except as a saved finding's steps. */
function helps({ contract }: Tool<unknown>, { only, saved = [], replayOnly }: HarnessOptions): boolean {
  const isStep = saved.some(({ steps }) => steps?.some(({ tool }) => tool === contract.name));
  return contract.effect === "read" || !only || (replayOnly === true && isStep);
}

function enlist(run: Run, tool: Tool<unknown>, reported: boolean): Target | ToolReport {
  const { name, effect, listed } = tool.contract;
  if (objectOf(listed?.execution).taskSupport === "required") return untested(name, "skipped", NEEDS_TASKS);
  if (effect !== "read" && !run.options.allowWrites) return untested(name, "skipped", NEEDS_WRITES);
  try {
    const target = new Target(run, tool, reported);
    run.targets.push(target);
    return target;
  } catch (error) {
    return untested(name, "inconclusive", oneLine(run, `Its input schema can't be used. ${(error as Error).message}`));
  }
}
