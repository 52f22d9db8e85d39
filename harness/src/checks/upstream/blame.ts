// Whose doing it is that a request breaks its description: the tool's, the caller's, or the stand-in's.
import { isRecord, type Json, type RequestProblem, type UpstreamExchange } from "@toolpact/core";
import type { Field } from "../../model/field.js";
import { wordsOf } from "../../model/words.js";
import { isBent } from "../../read/bent.js";
import { bodyOf, isDrawnFrom, isMadeUp, isWrite, loosely, succeeded } from "../../read/requests.js";
import type { Severity } from "../../report.js";
import type { Exchange } from "../../scenario.js";
import { type Leaf, leavesOf, mapBranches, objectOf, sameJson, stepsOf } from "../../values/leaves.js";
import { isGuessed, isOutlandish } from "../shared/inputs.js";

const PLAIN = /^[\w .:@+-]{1,60}$/;
const NAMES_REQUEST = /^(url|uri|endpoint|route|method|(api|request|resource)_?(path|url)|raw_?query|query_?string)$/i;

type Given = Leaf & { field: Field | undefined };

/** Whether the caller chooses the request itself, as in a tool that calls any endpoint. */
export const isGeneric = ({ tool, input }: Exchange, { request }: UpstreamExchange): boolean =>
  leavesOf(input).some(({ at, value }) => {
    const { name = "", description = "" } = tool.fields.get(at) ?? {};
    if (
      typeof value !== "string" ||
      !(NAMES_REQUEST.test(name) || (name === "path" && /\b(api|endpoint|request)\b/i.test(description)))
    )
      return false;
    const { pathname, hostname } = new URL(request.url);
    return (
      value.includes(hostname) ||
      value.toUpperCase() === request.method ||
      (name !== "method" && loosely(pathname).includes(loosely(value).slice(-8)))
    );
  });

/** `undefined` where the problem says nothing about the tool. */
export function blame(problem: RequestProblem, sent: UpstreamExchange, exchange: Exchange): Severity | undefined {
  const { tool, input, requests } = exchange;
  const earlier = requests.slice(0, requests.indexOf(sent));
  const given = leavesOf(input).map((leaf): Given => ({ ...leaf, field: tool.fields.get(leaf.at) }));
  if (earlier.some(isMadeUp) || isGeneric(exchange, sent) || isBent(sent, exchange)) return undefined;
  // A nested key is sent as `fields.colour` or `fields[colour]`.
  const sentName = String(problem.at.at(-1));
  const isCallersKey =
    Object.keys(objectOf(input)).some((name) => !tool.fields.has(`/${name}`)) ||
    given.some(({ at, field }) => !field && stepsOf(at).some((key) => sentName.includes(key)));
  const parts = problem.value === undefined ? [] : leavesOf(problem.value);
  const sources = given.filter((one) => parts.some(({ value }) => isDrawnFrom(value, one.value)));

  switch (problem.kind) {
    case "unknown-operation":
      return sources.some(isFree) ? "warning" : "error";
    case "unknown-method":
      return mayBeUnlistedRead(problem, sent, exchange) ? "warning" : "error";
    case "unknown-parameter":
      if (isCallersKey) return undefined;
      // Many services read a body's fields from the query too. A setting that other operations take is likely just unlisted.
      return problem.takenInBody || (problem.takenElsewhere && sources.length === 0) ? "warning" : "error";
    case "unknown-field":
      return isCallersKey ? undefined : problem.belongsIn ? "error" : "warning";
    case "forbidden-field":
      return isCallersKey ? undefined : "error";
    case "wrong-media-type":
      return "error";
    case "wrong-style":
      // A comma may be part of one item.
      return Array.isArray(problem.value) || isJoined(problem.value, given) ? "error" : undefined;
    case "no-alternative":
      return "warning";
    case "missing": {
      const parent = problem.at.length > 2 ? valueIn(sent.request.body, problem.at.slice(1, -1)) : undefined;
      return hasBlank(input) || isGuessed(exchange) || (parent !== undefined && holds(input, parent))
        ? "warning"
        : "error";
    }
    default:
      return isMisplaced(problem, sources) ? "error" : blameValue(problem, given, sources, earlier, exchange);
  }
}

/** What can be changed or deleted can nearly always be read, whatever the description leaves out. A writer has more to do. */
function mayBeUnlistedRead({ value: listed }: RequestProblem, sent: UpstreamExchange, exchange: Exchange): boolean {
  const { tool, requests, worked } = exchange;
  if (sent.request.method !== "GET" || listed === "POST") return false;
  return (
    !tool.writes ||
    requests.some((one) => isWrite(one, exchange)) ||
    sent.source === "scripted" ||
    (succeeded(sent) && !worked)
  );
}

const isJoined = (sent: Json | undefined, given: Given[]): boolean =>
  given.some(({ at }) => {
    const items = given.filter((one) => one.at === at);
    return items.length > 1 && items.map(({ value }) => value).join() === sent;
  });

/** An argument that is named after the field it went into was put there by the caller. */
function isMisplaced({ at, belongsIn }: RequestProblem, sources: Given[]): boolean {
  const kinship = ({ field }: Given, name: unknown): number =>
    wordsOf(String(name)).filter((word) => field?.words.includes(word)).length;
  const sentAs = at.findLast((key) => typeof key === "string");
  return belongsIn !== undefined && !sources.some((one) => kinship(one, sentAs) > kinship(one, belongsIn));
}

function blameValue(
  { kind, at, message, value = null }: RequestProblem,
  given: Given[],
  sources: Given[],
  earlier: UpstreamExchange[],
  exchange: Exchange,
): Severity {
  const parts = leavesOf(value).map((leaf) => leaf.value);
  const isReplied = earlier.some((one) =>
    leavesOf(bodyOf(one) ?? null).some((leaf) => leaf.value !== null && parts.includes(leaf.value)),
  );
  // A description that was written from a service's forms calls every field text.
  const isFlagAsText = kind === "wrong-type" && typeof value === "boolean" && /type string,/.test(message);
  if (isReplied || isFlagAsText || isOutlandish(exchange) || isGuessed(exchange)) return "warning";
  if (kind === "conflict")
    return parts.every((part) => given.some((one) => isDrawnFrom(part, one.value))) ? "warning" : "error";

  const [source] = sources;
  if (!source) {
    // The tool may have worked it out from something senseless.
    const name = wordsOf(String(at.at(-1))).join();
    const isOdd = (one: Given): boolean => typeof one.value === "string" && isFree(one) && !PLAIN.test(one.value);
    const mayBeDerived =
      kind === "out-of-bounds"
        ? typeof value !== "number" || given.some(isFree)
        : given.some(
            (one) =>
              isFree(one) &&
              !one.field?.patterned &&
              (one.field?.words.join() === name || /NaN|Invalid/.test(parts.join())),
          );
    return mayBeDerived || hasBlank(exchange.input) || given.some(isOdd) ? "warning" : "error";
  }
  // What the tool's own schema offers is no senseless value.
  const { field } = source;
  if (source.value === null) return "warning";
  if (!sources.some(isFree)) return "error";
  if (kind === "wrong-format") return field?.notes.format !== undefined ? "error" : "warning";
  if (kind === "wrong-type") {
    const isAsGiven = typeof value === "object" ? holds(exchange.input, value) : value === source.value;
    return at[0] === "body" &&
      isAsGiven &&
      (typeof value !== "string" || /^\d+$/.test(value)) &&
      field?.branches.length === 1
      ? "error"
      : "warning";
  }
  return kind === "out-of-bounds" && typeof value === "number" && value === field?.max ? "error" : "warning";
}

const isFree = ({ field, value }: Given): boolean => !field?.choices.includes(value) && field?.notes.default !== value;

/** Tools commonly take these for "not given". */
const hasBlank = (input: Json): boolean =>
  /\[]|:\{}/.test(JSON.stringify(input)) ||
  leavesOf(input).some(({ value }) => value === 0 || value === null || (typeof value === "string" && !value.trim()));

const valueIn = (body: Json | undefined, keys: (string | number)[]): Json | undefined =>
  keys.reduce(
    (inner, key) => (isRecord(inner) || Array.isArray(inner) ? (Reflect.get(inner, key) as Json) : undefined),
    body,
  );

function holds(input: Json, part: Json): boolean {
  let found = false;
  mapBranches(input, (branch, at) => {
    found ||= at !== "" && sameJson(branch, part);
    return branch;
  });
  return found;
}
