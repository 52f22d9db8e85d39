import { type HarnessOptions, type Report, runHarness, type ToolReport } from "@toolpact/harness";
import { hasPassed } from "@toolpact/harness/reporters";
import { readConfig } from "../config.js";
import { mask } from "../output.js";
import { type Opened, withTargets } from "../targets/index.js";
import type { Target } from "../targets/kind.js";
import { startProgress } from "../testing/progress.js";
import { repeatCommand } from "../testing/repeat.js";
import { writeReports } from "../testing/reports.js";
import { openSaved } from "../testing/saved.js";
import { harnessOptions, refuseUnknownTools, type TestOptions } from "../testing/settings.js";

const INTERRUPTED = 130;

export async function run(targets: Target[], options: TestOptions): Promise<number> {
  const settings = harnessOptions(options, await readConfig(options.config));
  const interruption = new AbortController();
  const progress = startProgress();
  const origins = new Map<ToolReport, Target>();

  await withTargets(targets, { ...options, sandbox: "packs" }, async (opened) => {
    refuseUnknownTools(settings.only ?? [], opened);
    // The first Ctrl-C ends the run with a report of what was done. A second one ends it at once.
    process.once("SIGINT", () => interruption.abort());
    let toolsBefore = 0;
    for (const subject of opened) {
      const chosen = subject.tools.filter(({ contract }) => settings.only?.includes(contract.name) ?? true);
      if (chosen.length === 0 || interruption.signal.aborted) continue;
      const shard = settings.shard && continueShard(settings.shard, toolsBefore);
      const own = { ...settings, shard, signal: interruption.signal, onEvent: progress.show };
      for (const tool of await testOne(subject, own, options)) origins.set(mask(tool), subject.target);
      toolsBefore += chosen.length;
    }
  }).finally(progress.clear);

  const report: Report = { seed: settings.seed, tools: [...origins.keys()] };
  await writeReports(report, options, {
    repeat: (finding, tool) => repeatCommand(origins.get(tool) as Target, tool.name, finding, options),
  });
  if (interruption.signal.aborted) return INTERRUPTED;
  return hasPassed(report) ? 0 : 1;
}

async function testOne(
  subject: Opened,
  settings: HarnessOptions & { seed: number },
  { save }: TestOptions,
): Promise<ToolReport[]> {
  const allowWrites = settings.allowWrites || subject.sandboxed;
  if (settings.saved) return (await runHarness(subject, { ...settings, allowWrites })).tools;

  const store = await openSaved(subject.target, settings);
  const { tools } = await runHarness(subject, { ...settings, allowWrites, saved: store.toReplay });
  if (save) await store.update(tools);
  return tools;
}

/** Deals a target's tools on from where the last target's ended, so that many one-tool packs spread evenly. */
function continueShard({ index, count }: NonNullable<HarnessOptions["shard"]>, dealt: number): HarnessOptions["shard"] {
  return { index: ((index - 1 + count - (dealt % count)) % count) + 1, count };
}
