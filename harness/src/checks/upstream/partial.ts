// A call whose last request fails after others were answered, beside the same call with no failure.
import { withNextPage } from "@toolpact/generate/internal";
import { shownIn } from "../../read/marks.js";
import { bodyOf, isMadeUp, nameOf, ownRequests, succeeded } from "../../read/requests.js";
import { failureBehind } from "../../read/served.js";
import { type Exchange, inTurn, type Plan, type Step } from "../../scenario.js";
import { sameJson } from "../../values/leaves.js";
import type { Shown } from "../check.js";
import { withReply } from "./staged.js";
import { OWNS_UP } from "./swallowed.js";

/** Fails the last of several requests, or else the page after the only one. */
export function* failingLate(base: Exchange): Plan {
  const whole = { tool: base.step.tool, input: base.input };
  const failing = base.worked && !base.requests.some(isMadeUp) ? stepThatFails(base, whole) : undefined;
  if (failing) yield* inTurn([whole, failing]);
}

function stepThatFails(base: Exchange, whole: Step): Step | undefined {
  const requests = ownRequests(base);
  const last = requests.at(-1);
  if (!last?.operation) return undefined;
  if (requests.length > 1) return { ...whole, replies: [{ to: last.operation, failure: 500 }] };
  const paged = last.schema && withNextPage(last.schema, bodyOf(last) ?? null);
  return paged ? { ...whole, replies: [...(withReply(base, last, paged).replies ?? []), { failure: 500 }] } : undefined;
}

export function passedOffAsWhole(exchanges: readonly Exchange[]): Shown[] {
  const [whole, partial] = exchanges.slice(-2);
  if (!whole?.worked || !partial?.worked || whole.step.replies || !sameJson(whole.input, partial.input)) return [];
  const [failed, answered] = [failureBehind(partial), ownRequests(partial).filter(succeeded)];
  const [before, after] = [shownIn(whole), shownIn(partial)];
  if (failed?.source !== "scripted" || answered.length === 0) return [];
  const isLaterPage = answered.some(({ source }) => source === "scripted");
  const ownsUp = OWNS_UP.test(after) || (failed.reason !== undefined && after.includes(failed.reason));
  if (isLaterPage ? before !== after : ownsUp || zerosIn(after) <= zerosIn(before)) return [];
  const what = isLaterPage ? "gives the pages before it as if they were all" : "counts what it could not fetch as 0";
  return [
    {
      cause: "swallowed",
      severity: "error",
      message: `The service answers ${nameOf(failed)} with 500, and the tool ${what}.`,
      expected: "an error that gives the service's reason",
      actual: after,
      evidence: [whole, partial],
    },
  ];
}

const zerosIn = (answer: string): number => answer.match(/(?<![\w.:-])0(?![\w:-]|\.\d)/g)?.length ?? 0;
