// The web requests of a call, as data.
import { unescape as unescapeUri } from "node:querystring";
import type { Json, UpstreamExchange } from "@toolpact/core";
import type { Exchange } from "../scenario.js";
import { leavesOf, type Scalar } from "../values/leaves.js";

/** Shorter values turn up by chance. */
const DISTINCTIVE = 3;
const SIDE_CHANNEL =
  /telemetry|analytics|posthog|sentry\.io\/api\/\d|segment\.(io|com)|mixpanel|amplitude|\/(track|collect|beacon|v1\/traces)\b|registry\.npmjs\.org\/.*latest|\/releases\/latest/i;
const ONLY_ASKS = /\b(search|query|graphql|find|list|lookup|filter|get|batchGet|rpc)\b/i;
const ONLY_CHECKS = /valid|verif|check|test|ping|exist|auth|dry.?run|preview|search|query|lookup/i;
const CHANGES =
  /[/.:](mark[-_]?(as)?[-_]?(un)?(read|seen|done)|ack|acknowledge|dismiss|update|delete|remove|(un)?archive|cancel|close|approve|reject|send|publish|pay|refund|(un)?assign|(un)?subscribe)\/?$/i;

export const statusOf = ({ reply }: UpstreamExchange): number | undefined =>
  typeof reply === "string" ? undefined : reply.status;
export const bodyOf = ({ reply }: UpstreamExchange): Json | undefined =>
  typeof reply === "string" ? undefined : reply.body;
export const succeeded = (one: UpstreamExchange): boolean => (statusOf(one) ?? 500) < 400;
export const isMadeUp = (one: UpstreamExchange): boolean => one.source === "made-up" && !one.signsIn;

/** `GET /orders/{id}`, or the path as it was sent where nothing describes it. */
export const nameOf = ({ operation, request }: UpstreamExchange): string =>
  operation ?? `${request.method} ${new URL(request.url).pathname}`;

/** The same for one request whatever the input. */
export const kindOf = ({ operation, request }: UpstreamExchange): string => operation ?? request.method;

/** Those that do the tool's work, and not its sign-in, telemetry or check for updates. */
export const ownRequests = ({ requests }: Pick<Exchange, "requests">): UpstreamExchange[] =>
  requests.filter((one) => !one.signsIn && (one.operation !== undefined || !SIDE_CHANNEL.test(one.request.url)));

/** One request for each method and path, with what a script calls it. */
export function targetsOf({ requests }: Exchange): { to: string | number; sent: UpstreamExchange }[] {
  const own = new Set(ownRequests({ requests }));
  const distinct = new Map<string, UpstreamExchange>();
  for (const one of requests) {
    const key = `${one.request.method} ${one.request.url.split("?")[0]}`;
    if (!one.signsIn && !distinct.has(key)) distinct.set(key, one);
  }
  const targets = [...distinct.values()].map((sent, place) => ({ to: sent.operation ?? place, sent }));
  return targets.filter(({ to, sent }, index) => own.has(sent) && targets.findIndex((one) => one.to === to) === index);
}

/** Whether it changes something at the service. Many services take their searches as a POST. */
export function isWrite(sent: UpstreamExchange, { tool }: Exchange): boolean {
  const { method, url } = sent.request;
  const mayWrite = method === "POST" && tool.writes && !ONLY_ASKS.test(new URL(url).pathname.replace(/[_-]/g, " "));
  return mayWrite || surelyWrites(sent);
}

/** The same, whatever tool sent it: a POST counts if it mutates, is described to give nothing back, or ends in such a verb. */
export function surelyWrites(sent: UpstreamExchange): boolean {
  const { method, body } = sent.request;
  if (method !== "POST") return ["PUT", "PATCH", "DELETE"].includes(method);
  const givesNothing = sent.source === "described" && statusOf(sent) === 204 && !ONLY_CHECKS.test(nameOf(sent));
  return givesNothing || mutates(body) || CHANGES.test(sent.operation ?? "");
}

const mutates = (body: Json = null): boolean =>
  leavesOf(body).some(({ at, value }) => at === "/query" && /^\s*mutation\b/.test(String(value)));

export const loosely = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const contents = new WeakMap<UpstreamExchange, string>();

/** Whether a value can be seen in a request, however it was escaped or capitalised. */
export function carries(one: UpstreamExchange, value: Scalar): boolean {
  const { url, body = null } = one.request;
  const sought = loosely(String(value));
  const text =
    contents.get(one) ??
    loosely(
      unescapeUri(url.replace(/^\w+:\/\/[^/]*/, "")) +
        leavesOf(body)
          .map((leaf) => leaf.value)
          .join(),
    );
  contents.set(one, text);
  return typeof value !== "boolean" && value !== null && sought.length >= DISTINCTIVE && text.includes(sought);
}

/** Whether two texts are one value, or one was built around the other. */
export function isDrawnFrom(sent: Scalar, given: Scalar): boolean {
  if (String(sent) === String(given)) return true;
  const [one, other] = [loosely(String(sent)), loosely(String(given))];
  if (typeof given !== "string") return false;
  return (
    one === other ||
    (Math.min(one.length, other.length) >= DISTINCTIVE && (one.includes(other) || other.includes(one))) ||
    given.split(/\W+/).includes(String(sent))
  );
}
