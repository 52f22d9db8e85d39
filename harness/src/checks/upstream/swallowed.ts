import type { UpstreamExchange } from "@toolpact/core";
import { wordsOf } from "../../model/words.js";
import { looksEmpty, shownIn, showsAnyOf } from "../../read/marks.js";
import {
  bodyOf,
  carries,
  isMadeUp,
  isWrite,
  loosely,
  nameOf,
  ownRequests,
  statusOf,
  succeeded,
} from "../../read/requests.js";
import { relaysFailure } from "../../read/served.js";
import type { Severity } from "../../report.js";
import type { Exchange } from "../../scenario.js";
import { leavesOf } from "../../values/leaves.js";
import type { Violation } from "../check.js";
import { isGeneric } from "./blame.js";

export const OWNS_UP =
  /\b(errors?|fail(ed|ure|s)?|unavailable|unreachable|could ?n[o']t|cannot|unable|refused|rejected|denied|partial(ly)?|incomplete|warning|stale|cached|offline|timed out|try again|rate limit\w*|unauthori[sz]ed)\b(?!"\s*:\s*(null|false|0|\[]|""))/i;
/** For such a tool, that the service is down or says no is the answer. */
const PROBES =
  /^(health|healthcheck|ping|check|test|validate|verify|exist|probe|diagnose|connection|connectivity|doctor)$/;
/** An answer this long with no reply behind it comes from data of the tool's own. */
const SUBSTANTIAL = 300;
const MAX_READ = 5_000;

/** A client may cut a reason short. What a tool throws never reaches the model. */
export const givesReason = (exchange: Exchange, { reason = "" }: UpstreamExchange): boolean =>
  exchange.outcome.kind !== "crashed" &&
  loosely(shownIn(exchange).slice(0, MAX_READ)).includes(loosely(reason).slice(0, 16));

/** For a call that reports success: whether that hides a failure of the service. `usual` are calls that met none. */
export function swallowedIn(exchange: Exchange, usual: Exchange[]): Violation | undefined {
  const requests = ownRequests(exchange);
  const same = (one: UpstreamExchange, other: UpstreamExchange): boolean => nameOf(one) === nameOf(other);
  const isMended = (one: UpstreamExchange): boolean =>
    requests.slice(requests.indexOf(one)).some((later) => same(one, later) && succeeded(later));
  // A recorded or a live failure may be an answer like any other.
  const failed = requests.find(
    (one) => !succeeded(one) && !isMended(one) && (one.source === "scripted" || one.source === "described"),
  );
  if (!failed || isGeneric(exchange, failed) || wordsOf(exchange.tool.name).some((word) => PROBES.test(word)))
    return undefined;
  if (requests.slice(0, requests.indexOf(failed)).some(isMadeUp) && failed.source === "described") return undefined;
  const verdict = judge(exchange, failed, requests, usual);
  if (!verdict) return undefined;
  const [severity, what] = verdict;
  const status = statusOf(failed);
  const event = status
    ? `answers ${nameOf(failed)} with ${status}`
    : failed.reply === "drop"
      ? `drops ${nameOf(failed)}`
      : `never answers ${nameOf(failed)}`;
  return {
    cause: "swallowed",
    severity,
    message: `The service ${event}, and the tool ${what}.`,
    expected: "an error that gives the service's reason",
    actual: shownIn(exchange),
  };
}

function judge(
  exchange: Exchange,
  failed: UpstreamExchange,
  requests: UpstreamExchange[],
  usual: Exchange[],
): [Severity, string] | undefined {
  const status = statusOf(failed);
  const answer = shownIn(exchange).slice(0, MAX_READ);
  const others = requests.filter(succeeded);
  const later = others.filter((one) => requests.indexOf(one) > requests.indexOf(failed));
  const quotes = failed.reason !== undefined && givesReason(exchange, failed);
  const isRelayed = relaysFailure(exchange);
  const ownsUp =
    quotes || isRelayed || OWNS_UP.test(answer) || (status !== undefined && new RegExp(`\\b${status}\\b`).test(answer));
  const writes = isWrite(failed, exchange);

  if (status === 404 && failed.source === "scripted") {
    // That something isn't there is an answer to a read or a deletion, and a reason to create it.
    if (ownsUp || later.length > 0 || failed.request.method === "DELETE" || !writes) return undefined;
    return ["error", "reports success"];
  }
  if (ownsUp) {
    const tellsStatus = wordsOf(exchange.tool.name).includes("status");
    return !isRelayed && (others.length > 0 || tellsStatus || !quotes)
      ? undefined
      : ["error", "hands on the failure as a success"];
  }
  const passed = leavesOf(exchange.input).filter(({ value }) => carries(failed, value));
  const isOwn = failed.operation !== undefined || passed.length > 0;
  if (writes)
    return later.some((one) => isWrite(one, exchange)) && !dropsAny(passed, later)
      ? undefined
      : [isOwn ? "error" : "warning", "reports success"];
  if (others.length === 0) {
    if (looksEmpty(exchange) && answer.length < SUBSTANTIAL) return ["error", "shows an empty result"];
    return [isOwn && answer.length < SUBSTANTIAL ? "error" : "warning", "reports success"];
  }
  // A later page is judged beside the first alone.
  if (others.some((one) => one.source === "scripted")) return undefined;
  if (later.length > 0 && dropsAny(passed, others)) {
    // A fallback may fetch everything and pick from it.
    const isUnfiltered = later.some((one) => isMadeUp(one) || showsAnyOf(exchange, bodyOf(one) ?? null));
    return [
      isUnfiltered ? "error" : "warning",
      `answers from ${nameOf(later[0] as UpstreamExchange)} instead, without a word and without its arguments`,
    ];
  }
  // The stand-in's usual replies have no empty list, so an empty part of the answer stands for the failure.
  const isEmptied =
    looksEmpty(exchange) && !others.some(isMadeUp) && !usual.some((one) => one.worked && looksEmpty(one));
  if (isEmptied) return ["error", "shows an empty result"];
  return later.length > 0 ? undefined : ["warning", "answers without that part, and doesn't say so"];
}

const dropsAny = (values: ReturnType<typeof leavesOf>, requests: UpstreamExchange[]): boolean =>
  values.some(({ value }) => !requests.some((one) => carries(one, value)));
