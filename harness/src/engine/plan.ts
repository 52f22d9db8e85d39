import type { Stage } from "../checks/check.js";
import { checks } from "../checks/index.js";
import { explore, fill, startOver } from "../inputs/explore.js";
import { findKeys, reach } from "../inputs/reach.js";
import { trySequences } from "../state/sequences.js";
import { catchUp, exercise } from "./exercise.js";
import { experiment } from "./experiment.js";
import { does } from "./roles.js";
import type { Run } from "./run.js";
import type { Target } from "./target.js";

/** The shares of a tool's inputs that may be spent by the end of each step. */
const SHARE = { reach: 0.3, helper: 0.15, beforeWrites: 0.7, explore: 0.93, all: 1 };

/** The order of a run. What can only be seen in the server's own data comes before any write, and deletions come late. */
export async function testAll({ targets }: Run): Promise<void> {
  const readers = targets.filter(({ writes }) => !writes).sort((a, b) => neediness(a) - neediness(b));
  const writers = targets
    .filter(({ writes }) => writes)
    .sort((a, b) => Number(does(b, "creates")) - Number(does(a, "creates")));
  const builders = writers.filter((writer) => !does(writer, "destroys"));
  const destroyers = writers.filter((writer) => writer.reported && does(writer, "destroys"));

  await runStage("start", readers);
  await discover(readers);
  await runStage("reached", readers);
  await exploreAll(readers, writers.length > 0 ? SHARE.beforeWrites : SHARE.explore, fill);
  if (writers.length > 0) {
    await runStage("start", writers);
    await discover([...builders, ...readers]);
    await runStage("reached", [...affected(writers), ...builders]);
    for (const builder of builders) await trySequences(builder);
    await exploreAll(builders, SHARE.explore, explore);
    for (const reader of affected(writers)) startOver(reader);
    await exploreAll(readers, SHARE.explore, fill);
    await discover(destroyers);
    await runStage("reached", destroyers);
    await exploreAll(destroyers, SHARE.explore, fill);
    // What piles up slows every later call, so the writes that only add bulk come last.
    for (const builder of builders) if (builder.reported) await fill(builder, SHARE.explore);
    for (const writer of [...destroyers, ...builders.toReversed()]) await catchUp(writer);
  }
  // Invalid input that a write accepts would spoil the state for every other check.
  await runStage("end", [...readers, ...builders, ...destroyers]);
  for (const target of [...readers, ...writers]) if (target.reported) await finish(target);
}

/** Tools that list things come first, since the others need what they list. */
function neediness(reader: Target): number {
  const required = [...reader.fields.values()].filter((field) => field.required && field.takes);
  return 2 * Math.min(required.length, 3) + (does(reader, "lists") ? 0 : 1);
}

const affected = (writers: Target[]): Target[] => [...new Set(writers.flatMap(({ shownBy }) => [...shownBy]))];

async function runStage(stage: Stage, targets: Target[]): Promise<void> {
  for (const target of targets) {
    for (const check of checks) if (check.stages?.includes(stage)) await experiment(check, target);
  }
}

/** Goes round for as long as one tool's first success may open the way for another's. */
async function discover(targets: Target[]): Promise<void> {
  for (let pending = targets.filter((target) => target.writes || !target.reached); pending.length > 0; ) {
    for (const target of pending) {
      if (target.calls === 0) await runStage("untouched", [target]);
      const known = target.run.subject.knownInputs ?? {};
      const inputs = Object.hasOwn(known, target.name) ? (known[target.name] ?? []) : [];
      for (const input of inputs)
        if (target.within(SHARE.reach) && target.accepts(input) && target.supply.claim(input))
          await exercise(target, { input });
      if (!target.reached) await reach(target, SHARE.reach + target.inputs / target.run.runs);
      await findKeys(target, SHARE.beforeWrites);
    }
    const unreached = pending.filter(({ reached }) => !reached);
    pending = unreached.length < pending.length ? unreached : [];
  }
}

async function exploreAll(targets: Target[], share: number, spend: typeof explore): Promise<void> {
  for (const target of targets) {
    if (!target.reported && (target.writes || neediness(target) > 1)) continue;
    await spend(target, target.reported ? share : SHARE.helper);
    await runStage("explored", [target]);
  }
}

async function finish(target: Target): Promise<void> {
  await fill(target, SHARE.all);
  if (target.pace.unanswered) await runStage("explored", [target]);
}
