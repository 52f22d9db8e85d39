import { isRecord, type Json, type JsonSchema, type UpstreamReply } from "@toolpact/core";
import { typicalReply } from "@toolpact/generate/internal";
import { accepts, type Shape } from "@toolpact/schema/internal";
import type { Refuse } from "../failures.js";
import { isJsonType, jsonOrText } from "../messages.js";
import type { Parameter } from "./parameters.js";

const LIMIT = /^(limit|count|top|first|per_?page|page_?size|page\[size\]|max_?(results|items|count)?|size)$/i;
const PAGE = /^(page|page_?(number|no)|page\[number\])$/i;
const OFFSET = /^(offset|skip|start_?(at|index))$/i;
const SAYS_WHY = /message|detail|descri|reason|title|msg|error|text|summary/i;

export interface Content {
  type: string;
  schema?: JsonSchema;
  shape?: Shape;
  example?: unknown;
}

export interface Sent {
  route: string;
  parameters: ReadonlyMap<Parameter, Json>;
  body?: Json | undefined;
}

/** A success that agrees with its request: it has the ids in the path, the fields written, and no more than was asked. */
export function successBody(content: Content, { route, parameters, body }: Sent, seed: number): Json | undefined {
  const { type, schema, example } = content;
  if (!isJsonType(type)) return typeof example === "string" ? example : "Text from the stand-in.\n";
  if (!schema) return (typeof example === "string" ? jsonOrText(example) : example) as Json | undefined;
  const ids = [...parameters].filter(([one]) => one.in === "path").map(([{ name }, value]) => ({ name, value }));
  const written = new Map(Object.entries(isRecord(body) ? body : {}));
  const own = route.endsWith("}") ? ids.find(({ name }) => route.endsWith(`{${name}}`)) : undefined;

  function known(field: string, nesting: number): Json[] {
    if (nesting > 0 && !ids.some(({ name }) => name === field)) return [];
    const named = ids.filter(({ name }) => name === field && (name !== "id" || (nesting === 0 && name === own?.name)));
    // `{issue_number}` is the reply's `number`, and `{order}` its `id`.
    const ownField = own && nesting === 0 && (own.name.toLowerCase().endsWith(field.toLowerCase()) || field === "id");
    const inPath = [...named, ...(ownField ? [own] : [])].flatMap(({ value }) => [
      value,
      String(value),
      jsonOrText(String(value)),
    ]);
    return nesting === 0 && written.has(field) ? [...inPath, written.get(field) as Json] : inPath;
  }

  const asked = [...[...parameters].map(([{ name }, value]) => [name, value] as const), ...written];
  const numberFor = (test: RegExp): number =>
    Number(asked.find(([name, value]) => test.test(name) && typeof value !== "object")?.[1]);
  // A client may read pages until one is empty.
  const length = numberFor(PAGE) > 1 || numberFor(OFFSET) > 1 ? 0 : numberFor(LIMIT) === 1 ? 1 : 2;
  return typicalReply(schema, { seed, key: JSON.stringify([route, ids]), length, known, like: example });
}

/** A failure in the described format, with the reason in each field that is meant for words. */
export function refusal(status: number, reason: string, { type, schema, shape }: Content): ReturnType<Refuse> {
  if (!isJsonType(type)) return { reply: { status, headers: { "content-type": type }, body: reason }, reason };
  const usual = schema && typicalReply(schema, { failed: true, length: 1 });
  if (usual === undefined || !shape) return undefined;
  const headers = { "content-type": type };
  for (const names of [SAYS_WHY, /^/]) {
    const body = worded(usual, names, reason, (whole) => accepts(shape, whole));
    if (body !== usual) return { reply: { status, headers, body }, reason };
  }
  return isRecord(usual) && Object.keys(usual).length === 0
    ? undefined
    : { reply: { status, headers, body: usual } as UpstreamReply };
}

/** Puts the reason in place of each text under such a name, where `fits` allows. Gives `value` itself if nowhere. */
function worded(value: Json, names: RegExp, reason: string, fits: (whole: Json) => boolean, name = ""): Json {
  if (typeof value === "string") return names.test(name) && fits(reason) ? reason : value;
  if (typeof value !== "object" || value === null) return value;
  return Object.entries(value).reduce<Json>((holder, [key, member]) => {
    const put = (one: Json): Json =>
      Array.isArray(holder) ? holder.with(Number(key), one) : { ...(holder as object), [key]: one };
    const changed = worded(member, names, reason, (one) => fits(put(one)), Array.isArray(value) ? name : key);
    return changed === member ? holder : put(changed);
  }, value);
}
