import { findNonJson, isRecord, type Json, type Outcome } from "@toolpact/core";
import type { Row } from "../knowledge/columns.js";
import type { Target } from "./target.js";

const SAYS_ERROR = /^\W{0,3}(an? )?(unexpected |internal )?(error|exception|failed|failure)\b( [^\n:]{1,60})?(:| -) /i;
const SAYS_MISSING = /\b(not found|no such|does not exist|doesn't exist|unknown \w+)\b/i;

/** One call and its answer, read once for every check. */
export interface Exchange {
  target: Target;
  input: Json;
  outcome: Outcome;
  /** The text blocks of a success, or the message of anything else. */
  text: string;
  /** The structured output, or the text if that is JSON. */
  data?: Json | undefined;
  /** The text of a success, unless it is JSON. */
  prose?: string | undefined;
  /** Where the output stops being JSON. */
  flaw?: string | undefined;
  /** The failure that an answer reports without being marked as one. */
  admits?: string | undefined;
  /** In characters, as a model would read it. */
  size: number;
  /** Whether the input got through to the tool's real work, whatever came of it. */
  worked: boolean;
  /** The values that it was learnt to hold. */
  row?: Row | undefined;
}

export function exchangeOf(target: Target, input: Json, outcome: Outcome): Exchange {
  if (outcome.kind !== "returned") {
    const { message, kind } = outcome;
    return { target, input, outcome, text: message, size: message.length, worked: kind === "invalid-output" };
  }
  const texts = (outcome.content ?? []).flatMap(({ text, resource }) => {
    const said = isRecord(resource) ? resource.text : text;
    return typeof said === "string" ? [said] : [];
  });
  const text = texts.join("\n");
  const flaw = outcome.output === undefined ? undefined : findNonJson(outcome.output);
  const output = flaw ? undefined : (outcome.output as Json | undefined);
  const isJson = output !== undefined && /^\s*[[{]\s*["{[\]}]/.test(text);
  const parsed = isJson ? undefined : parseEach(texts);
  const data = output ?? parsed;
  const prose = typeof output === "string" ? output : isJson || parsed !== undefined ? undefined : text;
  const admits = SAYS_ERROR.test(prose?.slice(0, 100) ?? "") ? prose : errorIn(data);
  const size = Math.max(text.length, output === undefined ? 0 : JSON.stringify(output).length);
  const missing = isRecord(data) && data.found === false;
  const worked = !admits && !missing && !(prose && prose.length < 160 && SAYS_MISSING.test(prose));
  return { target, input, outcome, text, data, prose, flaw, admits, size, worked };
}

function parseEach(texts: string[]): Json | undefined {
  if (!/^\s*[[{]/.test(texts[0] ?? "")) return undefined;
  try {
    const values = texts.map((text) => JSON.parse(text) as Json);
    return findNonJson(values) ? undefined : values.length === 1 ? values[0] : values;
  } catch {
    return undefined;
  }
}

/** The message of `{"error": "…"}`, but not of a record that merely has an error among its fields. */
function errorIn(data: Json | undefined): string | undefined {
  if (!isRecord(data) || !data.error) return undefined;
  const others = Object.keys(data).filter((key) => !/^(error|message|code|ok|success|status|details?)$/.test(key));
  if (others.length > 0) return undefined;
  const { error, message } = data;
  return (
    [error, isRecord(error) && error.message, message].filter((said) => typeof said === "string").join(": ") || "error"
  );
}
