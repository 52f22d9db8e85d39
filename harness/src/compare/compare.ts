import { randomInt } from "node:crypto";
import type { Contract } from "@toolpact/core";
import { checks } from "../checks/index.js";
import { prefixOf } from "../model/deeds.js";
import { modelOf, OBSERVER, type ToolModel } from "../model/tool.js";
import type { HarnessOptions } from "../options.js";
import { Caller } from "../play/caller.js";
import { deadlineIn } from "../play/deadline.js";
import { enlist, helps } from "../run-harness.js";
import { summarise } from "../schedule/summary.js";
import type { Session, Subject } from "../subject.js";
import { Secrets } from "../triage/secrets.js";
import type { Judges, Sign, Speaker } from "./contrast.js";
import { describe } from "./describe.js";
import { closeAll, openAll, Pairs } from "./pairs.js";
import { record } from "./record.js";
import { replay } from "./replay.js";
import { type ComparedTool, type Comparison, VERDICTS } from "./report.js";
import { settle } from "./settle.js";
import { findSuspects } from "./suspects.js";
import { works } from "./view.js";

/** Half of a test's, since each call is made up to three times. */
const DEFAULT_RUNS = 100;
/** Playing the exploration again, and proving what that shows, may each take this share of the exploration's limit. */
const TIME_SHARE = 2;

/** One of the two versions. */
export interface Version extends Subject {
  /** Where its code lies. An answer that names this folder is the same as one that names the other's. */
  codeFolder?: string | undefined;
}

export type CompareOptions = Omit<HarnessOptions, "accepted" | "saved" | "replayOnly" | "shard">;

/**
 * Explores the old version, plays the same calls on it again and on the new one, and reports what the new one does
 * otherwise. Their definitions are not compared: `diffContracts` does that.
 */
export async function compareBehaviour(old: Version, now: Version, given: CompareOptions = {}): Promise<Comparison> {
  const options = { ...given, runs: given.runs ?? DEFAULT_RUNS, seed: given.seed ?? randomInt(2 ** 31) };
  const sessions = await openAll([old, now]);
  const [first, candidate] = sessions as [Session, Session];
  const pairs = new Pairs(old, now);
  try {
    const versions = { old: speakerOf(old, first), now: speakerOf(now, candidate) };
    const { models, reported, skipped } = cast(old, versions.old, versions.now, options);
    const tools = first.observe && candidate.observe ? [...models, modelOf(OBSERVER, options.seed)] : models;
    const { run, tape } = await record(old, first, { tools, reported }, options);
    await first.close();

    const callerFor = (share: number): Caller =>
      new Caller({
        ...run.caller.rules,
        signal: deadlineIn(share * run.maxTimeMs, options.signal),
        onCall: ({ tool, outcome }) => options.onEvent?.({ type: "called", tool: tool.name, outcome: outcome.kind }),
      });
    const caller = callerFor(TIME_SHARE);
    const { control, other } = await replay(caller, tape, { old, candidate, apart: pairs.forgets }, options.workers);
    const wasCut = caller.rules.signal?.aborted === true;

    const judges: Judges = {
      known: run.known,
      checks: checks.filter(({ id }) => options.severities?.[id] !== "off"),
      isError: ({ id }, { severity }) => (options.severities?.[id] ?? severity) === "error",
    };
    const { noise, suspects, lopsided } = findSuspects(judges, versions, tape, control, other);
    const { settled, open } = await settle({ judges, versions, noise, pairs, caller: callerFor(TIME_SHARE) }, tape, {
      suspects,
      lopsided,
    });

    const secrets = new Secrets(candidate);
    for (const { witness } of settled) for (const exchange of [witness.old, witness.now]) secrets.learn(exchange);
    const mask = <Value>(value: Value): Value => secrets.mask(run.secrets.mask(value));
    const changes = settled.map(({ suspect, witness, signs, echoes }) => {
      const alsoIn = [...new Set(echoes.flatMap(({ tool }) => (tool === suspect.tool ? [] : tool.name)))];
      return { ...describe(suspect.tool.name, witness, signs, mask), ...(alsoIn.length > 0 && { alsoIn }) };
    });
    const compared = [...reported].map((tool): ComparedTool => {
      const shared = tape.exchanges.filter((one, step) => one.tool === tool && other.track[step]);
      const succeeded = shared.filter((one) => works(one) && one.worked).length;
      const reason =
        succeeded > 0
          ? undefined
          : (summarise(run, run.tallyOf(tool)).reason ?? "No call succeeded on the old version.");
      return { name: tool.name, calls: shared.length, succeeded, ...(reason && { reason }) };
    });
    const inconclusive = [
      options.signal?.aborted && "The comparison was interrupted before its end.",
      run.stopped,
      suspects.some(({ sign }) => isDeath(sign)) &&
        !settled.some(({ witness }) => isDeath(witness.sign)) &&
        "The new version's process ended, and no few calls made it do so again. Look for the cause with `toolpact test`.",
      wasCut && "Time ran out before both versions had had every call. Raise --max-time.",
      open.some(({ sign }) => sign.verdict === "broken") &&
        "Time ran out before a failure could be confirmed. Raise --max-time.",
      open.length > 0 &&
        changes.length === 0 &&
        "Time ran out before a difference could be confirmed. Raise --max-time.",
    ].find((reason) => typeof reason === "string");
    return {
      seed: options.seed,
      changes: changes.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict)),
      tools: mask([...compared, ...skipped]),
      ...(inconclusive && { inconclusive: mask(inconclusive) }),
    };
  } finally {
    await Promise.all([closeAll(sessions), pairs.close()]);
  }
}

const isDeath = ({ verdict, failed }: Sign): boolean => verdict === "broken" && failed?.violation.harm === "death";

const speakerOf = ({ codeFolder }: Version, { tools }: Session): Speaker => ({
  contracts: new Map(tools.map(({ contract }) => [contract.name, contract])),
  folder: codeFolder,
});

const isBlank = ({ inputSchema }: Contract): boolean =>
  Object.keys(inputSchema ?? {}).every((keyword) => /^(\$schema|type|title|description)$/.test(keyword));

/** The tools that both versions have. One counts as a reader only if both say so. */
function cast(
  subject: Subject,
  old: Speaker,
  now: Speaker,
  options: CompareOptions & { seed: number },
): { models: ToolModel[]; reported: Set<ToolModel>; skipped: ComparedTool[] } {
  const isChosen = ({ name }: { name: string }): boolean => options.only?.includes(name) ?? true;
  const prefix = prefixOf([...old.contracts.values()]);
  const entries = [...old.contracts.values()]
    .flatMap((contract): Contract[] => {
      const next = now.contracts.get(contract.name);
      if (!next) return [];
      // A converter that fails leaves an empty schema, from which no call that works could be made.
      const { inputSchema } = isBlank(contract) ? next : contract;
      return [{ ...contract, inputSchema, ...(next.effect === "write" && { effect: next.effect }) }];
    })
    .filter((contract) => isChosen(contract) || helps(contract, subject, options))
    .map((contract) => enlist(contract, options, prefix));
  const models = entries.filter((entry) => "contract" in entry);
  const skipped = entries.flatMap((entry) =>
    "contract" in entry || !isChosen(entry) ? [] : { name: entry.name, calls: 0, succeeded: 0, reason: entry.reason },
  );
  return { models, reported: new Set(models.filter(isChosen)), skipped };
}
