import type { Json } from "@toolpact/core";
import { checks } from "../checks/index.js";
import { findKeys } from "../inputs/reach.js";
import type { SavedFinding } from "../options.js";
import type { Call } from "../report.js";
import { replaySteps } from "../state/replay.js";
import { attempt } from "./attempt.js";
import type { Exchange } from "./exchange.js";
import { experiment } from "./experiment.js";
import type { Target } from "./target.js";

const responds = checks.filter(({ id }) => id === "responds");

/** Makes a saved finding's calls again. Whatever is still wrong with them is reported as any other finding is. */
export async function replaySaved(target: Target, { check: id, input, steps }: SavedFinding): Promise<void> {
  const check = checks.find((one) => one.id === id);
  const before = new Set(target.findings.values());
  // A read that changes something may do so only once, so its check must be the first to call it.
  const due = check?.experiment && !target.writes ? steps?.filter(({ tool }) => tool !== target.name) : steps;
  const made = due ? await replay(target, due) : [];
  if (!steps && !check?.experiment && target.accepts(input)) await attempt(target, input);

  if (check?.experiment) {
    if (target.writes && steps) await findKeys(target, 1);
    await experiment(check, target, made.findLast((call) => call.target === target)?.input ?? input);
  }
  for (const other of responds) await experiment(other, target);
  if (!steps) return;
  for (const finding of target.findings.values()) {
    if (!before.has(finding) && finding.check === id) finding.steps ??= target.run.mask(steps);
  }
}

async function replay(target: Target, steps: Call[]): Promise<Exchange[]> {
  const made: Exchange[] = [];
  await replaySteps(target.run, steps, async (callee: Target, input: Json) => {
    const exchange = await attempt(callee, input);
    made.push(exchange);
    return exchange;
  });
  const refused = made.slice(0, steps.length - 1).findIndex(({ worked }) => !worked);
  if (refused >= 0) target.unreplayed = `Step ${refused + 1} was refused: ${made[refused]?.text}`;
  else if (made.length < steps.length)
    target.unreplayed = `Step ${made.length + 1} could not be made. A write needs --allow-writes.`;
  return made;
}
