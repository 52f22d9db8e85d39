import type { Json } from "@toolpact/core";
import { attempt } from "../engine/attempt.js";
import { send } from "../engine/send.js";
import { smallest } from "../engine/smallest.js";
import type { Target } from "../engine/target.js";
import { durationsOf, hurried } from "../inputs/plain.js";
import type { Check, Findings } from "./check.js";

const LARGE_INPUT = 500;
const SHRINKING = { tries: 30, timeouts: 3 };

export const responds: Check = {
  id: "responds",
  stages: ["explored"],
  async *experiment(target, saved): Findings {
    const { pace, run, findings } = target;
    const limitMs = pace.limitMs(run.options.timeoutMs);
    if (saved !== undefined && target.accepts(saved)) await send(target, saved, limitMs);
    const { unanswered } = pace;
    if (!unanswered) return;
    const judged = [...findings.values()].some(({ check }) => check === "responds");
    const input = judged ? undefined : await confirm(target, unanswered, limitMs);
    pace.unanswered = undefined;
    if (input === undefined) return;

    const message = `No answer came within ${limitMs} ms.`;
    const [duration] = durationsOf(target);
    if (
      duration &&
      JSON.stringify(hurried(target, input)) !== JSON.stringify(input) &&
      (await answers(target, hurried(target, input)))
    ) {
      const asked = `${message} It answers when ${duration.name} is small, so it may only be doing as it was asked.`;
      yield { cause: "duration", severity: "warning", message: asked, input };
    } else if (pace.slowAnswers > 0 && JSON.stringify(input).length > LARGE_INPUT) {
      const slow = `${message} The input is large, and other answers were slow too, so it may need a limit in its schema.`;
      yield { cause: "slow", severity: "warning", message: slow, input };
    } else if (pace.quick || run.options.timeoutMs !== undefined || saved !== undefined) {
      yield { cause: "hang", severity: "error", message, input, expected: "an answer or a refusal" };
    } else {
      yield {
        cause: "hang",
        severity: "warning",
        message: `${message} If it is meant to be this slow, raise --timeout.`,
        input,
      };
    }
    pace.unanswered = undefined;
  },
};

/** The smallest input that gets no answer within the whole limit. */
async function confirm(
  target: Target,
  { input, waitedMs }: { input: Json; waitedMs: number },
  limitMs: number,
): Promise<Json | undefined> {
  const { pace, run } = target;
  const hangs = async (candidate: Json, timeoutMs?: number): Promise<boolean> =>
    (await send(target, candidate, timeoutMs)).outcome.kind === "timed-out";
  const before = pace.timeouts;
  const stillHangs = async (candidate: Json): Promise<boolean> =>
    pace.timeouts - before < SHRINKING.timeouts && hangs(candidate);
  const small =
    pace.quick && !run.options.replayOnly ? await smallest(target, input, stillHangs, SHRINKING.tries) : input;
  if (small === input && waitedMs >= limitMs && !pace.quick) return input;
  if (await hangs(small, limitMs)) return small;
  return small !== input && waitedMs >= limitMs && (await hangs(input, limitMs)) ? input : undefined;
}

const answers = async (target: Target, input: Json): Promise<boolean> =>
  (await attempt(target, input)).outcome.kind !== "timed-out";
