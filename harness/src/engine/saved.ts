import { checks } from "../checks/index.js";
import { findKeys } from "../inputs/reach.js";
import type { SavedFinding } from "../options.js";
import { replaySteps } from "../state/replay.js";
import { attempt } from "./attempt.js";
import { experiment } from "./experiment.js";
import type { Target } from "./target.js";

const responds = checks.filter(({ id }) => id === "responds");

/** Makes a saved finding's calls again. Whatever is still wrong with them is reported as any other finding is. */
export async function replaySaved(target: Target, { check: id, input, steps }: SavedFinding): Promise<void> {
  const check = checks.find((one) => one.id === id);
  const before = new Set(target.findings.values());
  if (steps) await replaySteps(target.run, steps, attempt);
  else if (!check?.experiment && target.accepts(input)) await attempt(target, input);

  if (check?.experiment) {
    if (target.writes && steps) await findKeys(target, 1);
    await experiment(check, target, input);
  }
  for (const other of responds) await experiment(other, target);
  if (!steps) return;
  for (const finding of target.findings.values()) {
    if (!before.has(finding) && finding.check === id) finding.steps ??= target.run.mask(steps);
  }
}
