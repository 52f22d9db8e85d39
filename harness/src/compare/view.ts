import { isRecord, type Json, type JsonObject, type UpstreamRequest } from "@toolpact/core";
import { parseJson } from "../read/answer.js";
import { headline } from "../read/cause.js";
import type { Exchange } from "../scenario.js";
import { sameJson } from "../values/leaves.js";
import { digest } from "../values/markers.js";

/** These tell of the client library and of the connection, and ask nothing of the service. */
const PLUMBING =
  /^(host|user-agent|content-length|accept-(encoding|language)|connection|transfer-encoding|(sec|proxy|x-stainless)-.*|x-goog-api-client|trace(parent|state)|baggage)$/;
const LOOPBACK_PORT = /(?<=\/\/(127\.0\.0\.1|localhost)):\d+/;

/** An exchange as a caller and a service see it. Only the parts that it has are there. */
export interface View extends JsonObject {
  outcome: "worked" | "failed" | "failed, but not marked as an error";
}

export const works = ({ outcome, admits }: Exchange): boolean => outcome.kind === "returned" && admits === undefined;

/** Whether two exchanges are the same to the letter, which most are. */
export function readAlike(one: Exchange, other: Exchange): boolean {
  if (one === other) return true;
  if (one.text !== other.text || one.outcome.kind !== other.outcome.kind) return false;
  const isPlain = !one.flaw && !other.flaw && one.requests.length + other.requests.length === 0;
  return (
    (isPlain && JSON.stringify(one.outcome) === JSON.stringify(other.outcome)) || sameJson(viewOf(one), viewOf(other))
  );
}

const remembered = new WeakMap<Exchange, View>();

export function viewOf(exchange: Exchange): View {
  const view = remembered.get(exchange) ?? { ...answerOf(exchange), ...requestsOf(exchange) };
  remembered.set(exchange, view);
  return view;
}

function answerOf({ outcome, text, admits, flaw }: Exchange): View {
  if (outcome.kind !== "returned") {
    return { outcome: "failed", code: outcome.kind === "refused" ? outcome.code : outcome.kind, error: headline(text) };
  }
  if (admits !== undefined) return { outcome: "failed, but not marked as an error", error: headline(admits) };
  const media = (outcome.content ?? [])
    .filter(({ type }) => type !== "text")
    .map((block) => withoutBulk(block as Json));
  return {
    outcome: "worked",
    ...(outcome.output !== undefined && !flaw && { output: JSON.parse(JSON.stringify(outcome.output)) }),
    ...(text !== "" && { text: parseJson(text) ?? text }),
    ...(media.length > 0 && { media }),
  };
}

function withoutBulk(block: Json): Json {
  if (!isRecord(block)) return block;
  const shown = (key: string, value: Json): Json =>
    /^(data|blob)$/.test(key) ? `sha256:${digest(`${value}`).slice(0, 16)}` : withoutBulk(value);
  return Object.fromEntries(
    Object.entries(block).flatMap(([key, value]) => (key === "text" ? [] : [[key, shown(key, value)]])),
  );
}

const requestsOf = ({ requests }: Exchange): { requests?: Json } =>
  requests.length > 0 ? { requests: requests.map(({ request }) => requestView(request)) } : {};

function requestView({ method, url, headers, body }: UpstreamRequest): Json {
  const [address = "", search] = url.replace(LOOPBACK_PORT, "").split(/\?(.*)/s);
  const query = new URLSearchParams(search);
  return {
    to: `${method} ${address}`,
    query: Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name).join("&")])),
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !PLUMBING.test(name))),
    ...(body !== undefined && { body }),
  };
}

/** The parts of two views that are worth comparing. */
export function comparable(old: View, now: View): [JsonObject, JsonObject] {
  const repeats = ({ text, output }: View): boolean =>
    [output, ...(isRecord(output) ? Object.values(output) : [])].some(
      (part) =>
        JSON.stringify(text ?? "") === JSON.stringify(typeof part === "string" ? (parseJson(part) ?? part) : part),
    );
  const skipped = new Set<string>();
  // The text of a structured answer is a copy of it or of one field, and a structure beside the same text takes nothing from anyone.
  if (repeats(old) && repeats(now)) skipped.add("text");
  if (old.output === undefined) skipped.add("output");
  if (old.outcome !== now.outcome) for (const part of ["code", "error", "output", "text", "media"]) skipped.add(part);
  const kept = (view: View): JsonObject =>
    Object.fromEntries(Object.entries(view).filter(([part]) => !skipped.has(part)));
  return [kept(old), kept(now)];
}
