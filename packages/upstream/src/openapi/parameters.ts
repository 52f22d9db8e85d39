import { isRecord, type Json, type JsonObject, type RequestProblem } from "@toolpact/core";
import type { Shape } from "@toolpact/schema/internal";
import qs from "qs";
import { fieldsOf, type Incoming, jsonOrText } from "../messages.js";
import { coerce } from "./coerce.js";
import { explain, listed, problemAt } from "./explain.js";

const SEPARATORS: Record<string, string> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };
/** OpenAPI says to ignore parameters that name these. */
const RESERVED_HEADER = /^(accept|content-type|authorization)$/i;

export interface Parameter {
  name: string;
  in: string;
  required: boolean;
  style: string | undefined;
  explode: boolean;
  /** Whether `explode` is stated. Descriptions that leave it out are often of services that take a list either way. */
  statesExplode: boolean;
  /** Its value is JSON text. */
  json: boolean;
  shape: Shape | undefined;
}

export interface ReadParameters {
  problems: RequestProblem[];
  /** What was sent, as its schema means it. */
  values: Map<Parameter, Json>;
}

/** Reads `a[b]=1&c[]=2` as nested values. */
export function nested(fields: JsonObject): JsonObject {
  const pairs = Object.entries(fields).flatMap(([name, all]) => [all].flat().map((one) => [name, String(one)]));
  const text = String(new URLSearchParams(pairs as [string, string][]));
  return qs.parse(text, { depth: 16, arrayLimit: 10_000, parameterLimit: 100_000, plainObjects: true }) as JsonObject;
}

export function readParameters(
  parameters: readonly Parameter[],
  request: Incoming,
  inPath: ReadonlyMap<string, string>,
): ReadParameters {
  const query = new Map(Object.entries(fieldsOf(request.address.searchParams)));
  const unclaimed = new Set(query.keys());
  const problems: RequestProblem[] = [];
  const values = new Map<Parameter, Json>();

  function inQuery({ name, shape, style, explode, json }: Parameter): Json | undefined {
    const object = json ? undefined : shape?.branches.find((branch) => branch.kind === "object" && !branch.implied);
    const spread = object?.kind === "object" && explode && style !== "deepObject" && !query.has(name);
    const keys = [...query.keys()].filter(
      (key) =>
        key === name ||
        (key.startsWith(`${name}[`) && !parameters.some((other) => other.name === key)) ||
        (spread && (object.declared.has(key) || (object.declared.size === 0 && unclaimed.has(key)))),
    );
    for (const key of keys) unclaimed.delete(key);
    if (keys.length === 0 || query.has(name)) return query.get(name);
    const fields = Object.fromEntries(keys.map((key) => [key, query.get(key) ?? ""]));
    return nested(fields)[name] ?? fields;
  }

  for (const parameter of parameters) {
    const { name, in: place, shape } = parameter;
    if (place === "cookie" || (place === "header" && RESERVED_HEADER.test(name))) continue;
    const sent =
      place === "query"
        ? inQuery(parameter)
        : place === "path"
          ? inPath.get(name)
          : request.headers[name.toLowerCase()];
    if (sent === undefined) {
      if (parameter.required && place !== "path")
        problems.push(problemAt([place, name], "missing", "is required, but missing"));
      continue;
    }
    const value = shape ? meaningOf(sent, parameter, shape) : sent;
    values.set(parameter, value);
    if (shape) problems.push(...checkStyle(parameter, sent, value), ...explain(shape, value, [place, name]));
  }
  const known = parameters.filter((one) => one.in === "query").map(({ name }) => name);
  const hint = known.length > 0 ? `it takes ${listed(known)}` : "it takes none";
  const unknown = [...unclaimed].map((name) =>
    problemAt(["query", name], "unknown-parameter", `is unknown (${hint})`, query.get(name)),
  );
  return { problems: [...unknown, ...problems], values };
}

function checkStyle(parameter: Parameter, sent: Json, value: Json): RequestProblem[] {
  const { name, in: place, style = "form", explode, statesExplode, json } = parameter;
  if (place !== "query" || json || style === "deepObject" || !Array.isArray(value)) return [];
  const wrong = (what: string): RequestProblem[] => [problemAt([place, name], "wrong-style", what, sent)];
  if (!explode && Array.isArray(sent) && sent.length > 1)
    return wrong(`must come once, with its items joined by "${SEPARATORS[style] ?? ","}"`);
  const looksJoined = typeof sent === "string" && sent.includes(",");
  return explode && statesExplode && looksJoined ? wrong("must come once for each item, and not joined by commas") : [];
}

function meaningOf(sent: Json, { name, in: place, style, explode, json }: Parameter, shape: Shape): Json {
  if (typeof sent !== "string") return coerce(shape, sent);
  if (json) return jsonOrText(sent);
  const lead = style === "label" ? "." : style === "matrix" ? `;${name}=` : "";
  const text = lead && sent.startsWith(lead) ? sent.slice(lead.length) : sent;
  const separator =
    SEPARATORS[style ?? ""] ?? (explode && lead ? lead : explode && place === "query" ? undefined : ",");
  const value = coerce(shape, text, separator);
  if (value !== text || isRecord(value) || !shape.branches.every((branch) => branch.kind === "object")) return value;
  const pieces = text.split(/[,=]/);
  const pairs = pieces.flatMap((key, index) => (index % 2 ? [] : [[key, pieces[index + 1] ?? ""]]));
  return pieces.length % 2 ? text : coerce(shape, Object.fromEntries(pairs));
}
