// What the stand-in's part in a call means for its answer.
import { isRecord, type UpstreamExchange } from "@toolpact/core";
import type { Exchange } from "../scenario.js";
import { sameJson } from "../values/leaves.js";
import { bodyOf, isMadeUp, ownRequests, succeeded } from "./requests.js";

type Call = Pick<Exchange, "requests" | "outcome" | "data">;

export const wasStoodIn = (exchange: Pick<Exchange, "requests">): boolean =>
  ownRequests(exchange).some(({ source }) => source !== "handler" && source !== "live");

/** The request at which the call ended, if a script or the description failed it. */
export function failureBehind(call: Pick<Exchange, "requests">): UpstreamExchange | undefined {
  const last = ownRequests(call).at(-1);
  return last && !succeeded(last) && (last.source === "scripted" || last.source === "described") ? last : undefined;
}

/** Whether the work was done, and not only called done. */
export const wasServed = (exchange: Exchange): boolean => exchange.worked && !failureBehind(exchange);

/** Whether the answer is the service's failure, handed on unread as a success. */
export function relaysFailure(call: Call): boolean {
  const failed = call.outcome.kind === "returned" && failureBehind(call);
  const [body, { data }] = [failed && bodyOf(failed), call];
  const fields = isRecord(body) ? Object.entries(body) : [];
  return fields.length > 0 && isRecord(data) && fields.every(([name, value]) => sameJson(data[name], value));
}

/** The complaint about a content block whose value is missing, as that of a field which a reply lacks would be. */
export const hollowBlockIn = ({ outcome }: Call): string | undefined =>
  outcome.faults?.find(({ check, message }) => check === "protocol" && /received (undefined|null)/.test(message))
    ?.message;

/** Whether a call that reports success has only found nothing to read in a reply that was made up. */
export const stumbles = (call: Call): boolean => hollowBlockIn(call) !== undefined && call.requests.some(isMadeUp);
