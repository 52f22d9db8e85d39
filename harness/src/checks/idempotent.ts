import type { Json } from "@toolpact/core";
import { attempt } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import { ground } from "../inputs/ground.js";
import { plain } from "../inputs/plain.js";
import { anotherOf } from "../inputs/reach.js";
import { changes, type Facts, factsIn, shown } from "../state/facts.js";
import { around, lookAt, probesFor, severityOfChange } from "../state/probes.js";
import { confirmed, trial } from "../state/trial.js";
import type { Check, Findings, Violation } from "./check.js";

const WATCHERS = 10;
const VARIANTS = 4;
const CLAIM = "It says that repeating a call changes nothing more";

export const idempotent: Check = {
  id: "idempotent",
  stages: ["reached", "explored"],
  async *experiment(target, saved): Findings {
    if (!target.writes || !target.contract.idempotent) return;
    for (const input of saved === undefined ? inputsFor(target) : [saved]) {
      if (!target.callable || target.findings.get("idempotent repeats")?.severity === "error") return;
      const first = await attempt(target, input);
      const violation = first.worked && ((await seenByReaders(first)) ?? (await seenInAnswers(first)));
      if (violation) yield { ...violation, input };
    }
  },
};

function inputsFor(target: Target): Json[] {
  const { successes, supply, random } = target;
  if (successes[0] === undefined) return [];
  const shapes = [
    supply.shapes.most,
    ...Array.from({ length: VARIANTS - 2 }, () => random.pick(supply.covering) ?? {}),
  ];
  const keys = { wanted: ({ free }: { free: boolean | undefined }) => free === false };
  return [anotherOf(target, successes[0]), ...shapes.map((shape) => ground(target, plain(target, shape), keys).input)];
}

async function seenByReaders({ target, input, row }: Exchange): Promise<Violation | undefined> {
  const repeat = (): Promise<Exchange> => attempt(target, input);
  const probes = probesFor(target, row, target.shownBy.size > 0 ? target.shownBy.size + 2 : WATCHERS);
  const before = await lookAt(probes);
  await repeat();
  const after = await lookAt(probes);
  let weak: Violation | undefined;
  for (const [index, probe] of probes.entries()) {
    if (changes(before[index] as Facts, after[index] as Facts, probe.volatile).length === 0) continue;
    const change = await confirmed(() => trial(probe, repeat), 3, 4);
    if (!change) continue;
    const call = { tool: target.name, input };
    const violation: Violation = {
      cause: "repeats",
      severity: severityOfChange(probe, change.at),
      message: `${CLAIM}, but each repeat changes what ${probe.name} returns.`,
      expected: `${change.at}: ${shown(change.before, change.at)}`,
      actual: `${change.at}: ${shown(change.after, change.at)}`,
      steps: [call, ...around(probe, call)],
    };
    if (violation.severity === "error") return violation;
    weak ??= violation;
  }
  return weak;
}

/** With no reader to ask, a list or a total that grows in the tool's own answer is the only sign. */
async function seenInAnswers({ target, input }: Exchange): Promise<Violation | undefined> {
  const answers: Facts[] = [];
  let places: string[] | undefined;
  while (answers.length < 5 && places?.length !== 0 && target.callable) {
    const [last, next] = [answers.at(-1), factsIn(await attempt(target, input))];
    const grew = (at: string): boolean =>
      Number(next.get(at)?.[0]) - Number(last?.get(at)?.[0]) === step(answers[0], answers[1] ?? next, at);
    if (last)
      places = (places ?? changes(last, next)).filter(
        (at) => grew(at) && !/(id|seq|sequence|request|call)s?$/i.test(at),
      );
    answers.push(next);
  }
  const at = places?.find((place) => place.endsWith("(length)")) ?? places?.[0];
  if (at === undefined || answers.length < 5) return undefined;
  const call = { tool: target.name, input };
  return {
    cause: "repeats",
    severity: at.endsWith("(length)") || /count|total|balance|quantity|stock|size/i.test(at) ? "error" : "warning",
    message: `${CLAIM}, but its own answer moves on with each repeat.`,
    actual: `${at}: ${answers.map((facts) => shown(facts, at)).join(", ")}`,
    steps: [call, call],
  };
}

const step = (from: Facts | undefined, to: Facts, at: string): number =>
  Number(to.get(at)?.[0]) - Number(from?.get(at)?.[0]);
