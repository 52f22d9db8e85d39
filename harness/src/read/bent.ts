import { unescape as unescapeUri } from "node:querystring";
import type { UpstreamExchange } from "@toolpact/core";
import type { Exchange } from "../scenario.js";
import { leavesOf, textsIn } from "../values/leaves.js";

/** Text that would bend a URL if it went in unescaped. */
const BENDS_URL = /[/\\?#&%]|^[.\s]*$|[\p{Cc}]/u;
/** Such as `owner/name`. */
const SEGMENTS = /^\w[\w.-]*(\/\w[\w.-]*)+$/;

/** Whether a text of the input went into the URL unescaped, so that this may be another request than was meant. */
export function isBent({ request, operation }: UpstreamExchange, { input, tool }: Exchange): boolean {
  const { url, body = null } = request;
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split("/").map((one) => unescapeUri(one));
  const intact = [...segments, ...searchParams.values(), ...textsIn(body)];
  return leavesOf(input).some(({ at, value }) => {
    const field = tool.fields.get(at);
    if (typeof value !== "string" || field?.choices.includes(value) || !BENDS_URL.test(value)) return false;
    if (operation && field?.patterned && SEGMENTS.test(value)) return false;
    // The same text may be whole in the query, by another field.
    if (pathname.includes(value) && !segments.some((one) => one.includes(value)) && /\w/.test(value)) return true;
    const words = value.match(/[a-z\d]+/gi);
    const isInUrl = words && !/^[#?]|\.\./.test(value) ? words.some((word) => url.includes(word)) : true;
    return isInUrl && (!words || !intact.some((one) => one.includes(value)));
  });
}

/** Whether a call may have reached a described operation that its tool never meant to call. */
export const hasStrayed = (exchange: Exchange): boolean =>
  exchange.requests.some((one) => one.operation !== undefined && isBent(one, exchange));
