// What can be wrong with a URL whether or not anything describes the service.
import { unescape as unescapeUri } from "node:querystring";
import type { Json, UpstreamExchange } from "@toolpact/core";
import { takesCredential } from "../../model/roles.js";
import type { ToolModel } from "../../model/tool.js";
import { wordsOf } from "../../model/words.js";
import { parseJson } from "../../read/answer.js";
import { bodyOf, isMadeUp, nameOf } from "../../read/requests.js";
import type { Exchange } from "../../scenario.js";
import { leavesOf, mapBranches, textsIn, withProperty } from "../../values/leaves.js";
import type { Violation } from "../check.js";
import { isGeneric } from "./blame.js";

const NO_VALUE = /^(undefined|null|None|NaN|\[object Object]|<nil>|Invalid Date)$/;
const STRAY = "elsewhere";
/** Texts that would bend a URL unless they are escaped, each with the sign that it did. */
const PROBES: Record<string, { part: "path" | "query"; bent(url: URL): boolean }> = {
  [`a${"/..".repeat(8)}/${STRAY}`]: { part: "path", bent: ({ pathname }) => pathname.startsWith(`/${STRAY}`) },
  [`a?${STRAY}=1`]: { part: "path", bent: ({ search }) => search.startsWith(`?${STRAY}`) },
  [`a&${STRAY}=1`]: { part: "query", bent: ({ search }) => search.includes(`&${STRAY}=`) },
};

export interface Hole {
  /** The query parameter, or the segment before it. */
  name: string;
  word: string;
  inQuery: boolean;
  sent: UpstreamExchange;
}

/** A place in a URL that holds what a language prints for no value. */
export function holeIn(exchange: Exchange): Hole | undefined {
  for (const [index, sent] of exchange.requests.entries()) {
    const { pathname, searchParams } = new URL(sent.request.url);
    const segments = pathname.split("/").map((segment) => unescapeUri(segment));
    const places = [
      ...segments.map((segment, at) => ({
        name: segments[at - 1] ?? "",
        word: segment.replace(/\.json$/, ""),
        inQuery: false,
      })),
      ...[...searchParams].map(([name, word]) => ({ name, word, inQuery: true })),
    ];
    const hole = places.find(({ word }) => NO_VALUE.test(word));
    const earlier = exchange.requests.slice(0, index);
    if (!hole || earlier.some(isMadeUp)) continue;
    const texts = textsIn([exchange.input, ...earlier.map((one) => bodyOf(one) ?? null)]);
    if (!texts.some((text) => text.toLowerCase().includes(hole.word.toLowerCase()))) return { ...hole, sent };
  }
  return undefined;
}

/** An unset environment variable leaves the same hole, so it is an error only where an argument or a reply should fill it. */
export function describeHole({ name, word, inQuery, sent }: Hole, exchange: Exchange, isSure = false): Violation {
  const words = wordsOf(name).filter((one) => one !== "id");
  const fields = [...exchange.tool.fields.values()];
  const isArgument = fields.some((field) => field.name === name || field.words.some((one) => words.includes(one)));
  const followsReply = exchange.requests.indexOf(sent) > 0 && exchange.requests[0]?.schema !== undefined;
  // A service may give `null` a meaning, and a caller's senseless text may make a NaN.
  const isExcused =
    (inQuery && word === "null") ||
    (/NaN|Date/.test(word) && textsIn(exchange.input).length > 0) ||
    (word === "[object Object]" && hasObjectForText(exchange)) ||
    takesCredential({ name });
  const isError = !isExcused && (isSure || isArgument || followsReply || word === "[object Object]");
  return {
    cause: `hole ${inQuery ? name : "path"}`,
    severity: isError ? "error" : "warning",
    message: `It puts "${word}" in the ${inQuery ? `query parameter "${name}"` : "path"} of ${nameOf(sent)}.${isError || isExcused ? "" : " A variable of its environment may be unset."}`,
    expected: "a value, or no such parameter",
    actual: sent.request.url,
  };
}

/** Some servers take any argument as an object or as its JSON, whatever it is for. */
function hasObjectForText({ input, tool }: Exchange): boolean {
  let found = textsIn(input).some((text) => parseJson(text) !== undefined);
  mapBranches(input, (branch, at) => {
    found ||= !Array.isArray(branch) && tool.fields.get(at)?.takes === "string";
    return branch;
  });
  return found;
}

/** For each text that went into a URL, the same call with a probe in its place. A field is tried in its first call. */
export function bendingInputs(tool: ToolModel, calls: Exchange[]): Json[] {
  const tried = new Set<string>();
  const inputs = calls.flatMap(({ input, requests }) =>
    leavesOf(input).flatMap(({ at, value }) => {
      if (typeof value !== "string" || value.length < 3 || tool.fields.get(at)?.takes !== "string" || tried.has(at))
        return [];
      const urls = requests.map(({ request }) => new URL(request.url));
      const holds = (part: "pathname" | "search"): boolean =>
        urls.some((url) => unescapeUri(url[part]).includes(value));
      const part = holds("pathname") ? "path" : holds("search") ? "query" : undefined;
      if (part) tried.add(at);
      return Object.keys(PROBES).flatMap((probe) =>
        PROBES[probe]?.part === part ? [withProperty(input, at, probe)] : [],
      );
    }),
  );
  return inputs.filter((input) => tool.accepts(input));
}

/** A server may keep a probe, as its current project, and bend later calls' requests with it. */
export const wasBent = ({ request }: UpstreamExchange): boolean =>
  Object.values(PROBES).some(({ bent }) => bent(new URL(request.url)));

export function bendIn(exchange: Exchange): Violation | undefined {
  for (const { at, value } of leavesOf(exchange.input)) {
    const probe = Object.hasOwn(PROBES, String(value)) ? PROBES[String(value)] : undefined;
    const sent = probe && exchange.requests.find(({ request }) => probe.bent(new URL(request.url)));
    if (!probe || !sent || isGeneric({ ...exchange, input: withProperty(exchange.input, at, "") }, sent)) continue;
    const harm = probe.part === "query" ? "add parameters to the request" : "change which path is called";
    return {
      cause: `bent ${probe.part}`,
      severity: "error",
      message: `The argument "${exchange.tool.fields.get(at)?.name}" goes into the URL unescaped, so it can ${harm}.`,
      expected: "the value escaped, as by encodeURIComponent, or refused",
      isSmallest: true,
    };
  }
  return undefined;
}
