import type { UpstreamExchange } from "@toolpact/core";
import type { Focus } from "../learn/knowledge.js";
import { plain } from "../propose/plain.js";
import { isWrite, kindOf, nameOf, ownRequests, statusOf } from "../read/requests.js";
import { call, type Exchange, type Plan } from "../scenario.js";
import { leavesOf, objectOf, sameJson } from "../values/leaves.js";
import type { Check, Violation } from "./check.js";
import { blame } from "./upstream/blame.js";
import { offeredInputs } from "./upstream/offered.js";
import { bendIn, bendingInputs, describeHole, holeIn, wasBent } from "./upstream/urls.js";

const IDEMPOTENCY_KEY = /idempot|dedup|repeatability|request.?id|client.?(token|msg.?id)|nonce|(^|\/)(uu)?id$/i;

export const upstreamRequest: Check = {
  id: "upstream-request",
  stages: ["sending", "reached"],
  readsRequests: true,

  inspect(exchange) {
    if (exchange.requests.length === 0) return undefined;
    const hole = holeIn(exchange);
    const found = [
      bendIn(exchange),
      hole && describeHole(hole, exchange),
      repeatIn(exchange),
      ...(hole ? [] : breachesIn(exchange)),
    ];
    return found.find((one) => one?.severity === "error") ?? found.find((one) => one !== undefined);
  },

  *propose(focus) {
    const { tool, known } = focus;
    if (known.tools.some((one) => known.of(one).traffic.calls.length > 0)) yield probe(focus);
    const first = known.of(tool).traffic.calls[0];
    if (first && holeIn(first)) yield fillHole(focus, first);
  },

  // A hole that goes once more arguments are given is no matter of the environment.
  judge([bare, full]) {
    const hole = bare && holeIn(bare);
    if (!hole || !full?.requests.some((one) => kindOf(one) === kindOf(hole.sent)) || holeIn(full)) return [];
    const isSameCall = Object.entries(objectOf(bare.input)).every(([name, value]) =>
      sameJson(objectOf(full.input)[name], value),
    );
    return isSameCall ? [{ ...describeHole(hole, bare, true), evidence: [bare, full] }] : [];
  },
};

function* probe(focus: Focus): Plan {
  const { tool, known } = focus;
  const { successes, traffic } = known.of(tool);
  const inputs = [...offeredInputs(focus), ...bendingInputs(tool, [...traffic.calls, ...successes])];
  yield inputs.map((input) => ({ tool: tool.name, input }));
}

function* fillHole(focus: Focus, { input }: Exchange): Plan {
  yield* call(focus.tool, input);
  yield* call(focus.tool, { ...objectOf(plain(focus, focus.tool.shapes.most)), ...objectOf(input) });
}

function breachesIn(exchange: Exchange): Violation[] {
  return exchange.requests
    .filter((sent) => sent.problems.length > 0 && !wasBent(sent))
    .flatMap((sent) =>
      sent.problems.flatMap((problem): Violation[] => {
        const severity = blame(problem, sent, exchange);
        if (!severity) return [];
        const place = problem.at.filter((key) => typeof key === "string").join(".");
        const opening =
          problem.at.length === 1 && problem.at[0] === "path"
            ? "It calls something unknown"
            : `Its ${nameOf(sent)} breaks the API's description`;
        return [
          { cause: `${kindOf(sent)} ${problem.kind} ${place}`, severity, message: `${opening}: ${problem.message}.` },
        ];
      }),
    );
}

/** A 500 doesn't say that the work wasn't done. */
function repeatIn(exchange: Exchange): Violation | undefined {
  const posts = ownRequests(exchange).filter((one) => one.request.method === "POST" && isWrite(one, exchange));
  const failed = posts.find((one) => statusOf(one) === 500);
  const again =
    failed && posts.slice(posts.indexOf(failed) + 1).find(({ request }) => request.url === failed.request.url);
  if (!again || exchange.tool.contract.idempotent || keysOf(failed).some((key) => keysOf(again).includes(key)))
    return undefined;
  // Two different writes to one path are no repeat.
  if (keysOf(failed).length === 0 && !sameJson(failed.request.body, again.request.body)) return undefined;
  return {
    cause: "repeat",
    severity: "error",
    message: `It sends ${nameOf(failed)} again after a 500, ${keysOf(failed).length > 0 ? "under another" : "with no"} idempotency key, so the write may happen twice.`,
    expected: "one attempt, or the same Idempotency-Key on each",
  };
}

function keysOf({ request: { headers, body = null, url } }: UpstreamExchange): string[] {
  const named = [
    ...Object.entries(headers),
    ...new URL(url).searchParams,
    ...leavesOf(body).map(({ at, value }) => [at, value] as const),
  ];
  return named.flatMap(([name, value]) =>
    IDEMPOTENCY_KEY.test(name) && name.lastIndexOf("/") <= 0 ? `${name}=${value}` : [],
  );
}
