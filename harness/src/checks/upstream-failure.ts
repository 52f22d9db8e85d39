import type { ReasonStyle, UpstreamExchange, UpstreamFailure } from "@toolpact/core";
import type { Focus } from "../learn/knowledge.js";
import { headline } from "../read/cause.js";
import { isMadeUp, nameOf, ownRequests, statusOf, succeeded, targetsOf } from "../read/requests.js";
import { runtimeErrorIn } from "../read/runtime-errors.js";
import { relaysFailure } from "../read/served.js";
import { type Exchange, type Plan, perform } from "../scenario.js";
import type { Check, Shown, Violation } from "./check.js";
import { failingLate, passedOffAsWhole } from "./upstream/partial.js";
import { givesReason, swallowedIn } from "./upstream/swallowed.js";

const STYLES: ReasonStyle[] = ["nested", "flat", "text"];
/** These come last, since a server may sign out, or rest, for long after one. */
const LATE: UpstreamFailure[] = [404, 502, "drop", 401, 429];
const MAX_TARGETS = 4;

export const upstreamFailure: Check = {
  id: "upstream-failure",
  stages: ["sending", "explored", "end"],
  readsRequests: true,

  inspect: (exchange, known) =>
    exchange.worked || relaysFailure(exchange)
      ? swallowedIn(exchange, known.of(exchange.tool).traffic.calls)
      : garbledIn(exchange, known.settings.timeoutMs !== undefined),

  *propose(focus, stage) {
    const { tool, known } = focus;
    const targets = known.of(tool).traffic.calls.flatMap((base) => targetsOf(base).map(({ to }) => ({ base, to })));
    const distinct = targets.filter(
      ({ to }, index) => typeof to === "number" || targets.findIndex((one) => one.to === to) === index,
    );
    for (const [index, { base, to }] of distinct.slice(0, MAX_TARGETS).entries()) {
      if (stage !== "end") yield refusals(base, to);
      // No answer costs its whole wait, so unless the user has set that, only one tool is left without.
      const mayStall =
        index === 0 &&
        (known.settings.timeoutMs !== undefined ||
          known.tools.find((one) => known.of(one).traffic.calls.length > 0) === tool);
      yield failures(focus, base, to, stage === "end" ? [...LATE, ...(mayStall ? ["stall" as const] : [])] : [500]);
    }
    if (stage !== "end") yield* known.of(tool).traffic.calls.slice(0, MAX_TARGETS).map(failingLate);
  },

  judge: (exchanges, tool, known) => [...reasonLost(exchanges, known.of(tool).reached), ...passedOffAsWhole(exchanges)],
};

function reasonLost(exchanges: readonly Exchange[], hasWorked: boolean): Shown[] {
  const refused = exchanges.flatMap((exchange) => {
    const sent = refusalIn(exchange);
    return sent ? [{ exchange, sent }] : [];
  });
  const [first] = refused;
  const isLost = refused.every(
    ({ exchange, sent }) => !exchange.worked && exchange.outcome.kind !== "timed-out" && !givesReason(exchange, sent),
  );
  const triedAll =
    first?.sent.style === undefined || STYLES.every((style) => refused.some(({ sent }) => sent.style === style));
  if (!first || !isLost || !triedAll) return [];
  const { exchange, sent } = first;
  // It may have failed on another request's made-up reply, before it came to tell of this one.
  const canReadMadeUp = hasWorked || runtimeErrorIn(exchange.text) === undefined;
  if (!canReadMadeUp && exchange.requests.some(isMadeUp)) return [];
  const how =
    exchange.outcome.kind === "crashed"
      ? "the tool throws, which tells the model nothing"
      : "the tool's error leaves that reason out";
  return [
    {
      cause: "reason",
      severity: "error",
      message: `The service refuses ${nameOf(sent)} with a reason, and ${how}.`,
      expected: `an error that says "${sent.reason}"`,
      actual: headline(exchange.text),
      evidence: refused.map((one) => one.exchange),
    },
  ];
}

/** Only the reason for a 400 or a 422 has to get through: the model can mend its call by it. */
const refusalIn = (exchange: Exchange): UpstreamExchange | undefined =>
  ownRequests(exchange).find(
    (one) => one.source === "scripted" && one.reason && [400, 422].includes(statusOf(one) ?? 0),
  );

/** A client looks for a reason in the one place where its service puts it, so each usual place is tried. */
function* refusals({ step: { tool, input } }: Exchange, to: string | number): Plan {
  for (const style of STYLES) {
    const exchange = yield* perform({
      tool,
      input,
      replies: [{ to, failure: 400, ...(style !== "nested" && { style }) }],
    });
    const sent = refusalIn(exchange);
    if (!sent?.style || exchange.worked || givesReason(exchange, sent)) return;
  }
}

function* failures(
  { known }: Focus,
  { step: { tool, input } }: Exchange,
  to: string | number,
  kinds: UpstreamFailure[],
): Plan {
  for (const failure of kinds) {
    // The tools of a server share a client, and one that backs off would use up the run's time.
    const isSlow = known.tools.some(
      (one) =>
        known.of(one).traffic.slowOver.has(failure) ||
        (failure !== 404 && failure !== 401 && known.of(one).traffic.slowOver.size > 1),
    );
    if (!isSlow || failure === "stall") yield* perform({ tool, input, replies: [{ to, failure }] });
  }
}

/** It fails as it should, but in words that hide what happened. */
function garbledIn(exchange: Exchange, waitsLong: boolean): Violation | undefined {
  const failed = ownRequests(exchange).find((one) => one.source === "scripted" && !succeeded(one));
  const status = failed && statusOf(failed);
  if (failed?.reply === "stall" && exchange.outcome.kind === "timed-out" && waitsLong) {
    const message = `It was still waiting for ${nameOf(failed)} when the call's time ran out. Give its requests a time limit.`;
    return { cause: "stall", severity: "warning", message };
  }
  const error = runtimeErrorIn(exchange.text);
  if (
    !failed ||
    !status ||
    status < 500 ||
    exchange.text.includes(String(status)) ||
    (error?.kind !== "sure" && error?.kind !== "parser")
  )
    return undefined;
  return {
    cause: "garbled",
    severity: "warning",
    message: `The service answers ${nameOf(failed)} with ${status}, and the tool reports a runtime's error instead: ${headline(exchange.text)}`,
  };
}
