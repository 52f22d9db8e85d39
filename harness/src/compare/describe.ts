import { headline } from "../read/cause.js";
import { shorten } from "../reporters/text.js";
import type { Exchange } from "../scenario.js";
import { digest } from "../values/markers.js";
import type { Sign } from "./contrast.js";
import type { Delta } from "./deltas.js";
import type { Witness } from "./hearing.js";
import type { Difference } from "./report.js";
import { viewOf, works } from "./view.js";

const MAX_DELTAS = 4;
const LENGTHS = { value: 80, message: 400, answer: 2_000 };
const PARTS: Record<string, string> = {
  output: "the answer",
  text: "the answer",
  media: "the answer's media",
  requests: "the requests",
  error: "the error",
  code: "the error's code",
  outcome: "the call",
};

/** A witness in words. `signs` are those of its last step that it stands for. Secrets are masked before anything is cut. */
export function describe(
  tool: string,
  witness: Witness,
  signs: Sign[],
  mask: <Value>(value: Value) => Value,
): Difference {
  const { sign, steps, old, now } = witness;
  const quoted = ({ old: was, new: is }: Delta): [string, string] =>
    fromFirstDifference(JSON.stringify(mask(was)) ?? "nothing", JSON.stringify(mask(is)) ?? "nothing", LENGTHS.value);
  const said = ({ admits, text }: Exchange): string => mask(headline(admits ?? text));

  function sentence(): string {
    if (sign.failed)
      return `${sign.verdict === "broken" ? "Now" : "No longer"} fails ${sign.failed.check.id}: ${mask(sign.failed.violation.message)}`;
    if (!sign.delta) {
      if (!old.valid)
        return works(old) ? "Now refuses input that its schema forbids." : "Now takes input that its schema forbids.";
      if (sign.verdict === "changed")
        return `When its service fails, it now ${works(now) ? "answers as if nothing had" : "fails too"}.`;
      return works(old) ? `It worked, and now fails: ${said(now)}` : `It now works. It failed: ${said(old)}`;
    }
    const deltas = signs.flatMap(({ delta }) => delta ?? []);
    const more = deltas.length > MAX_DELTAS ? [`And ${deltas.length - MAX_DELTAS} more.`] : [];
    return [...deltas.slice(0, MAX_DELTAS).map((delta) => deltaInWords(delta, quoted(delta))), ...more].join(" ");
  }

  const showsRequests = signs.some(({ delta }) => delta?.at.startsWith("/requests"));
  const answer = (exchange: Exchange): string => {
    const { requests = [], output, text, media, error, code } = viewOf(exchange);
    const part = sign.delta?.at.startsWith("/text")
      ? text
      : sign.delta?.at.startsWith("/media")
        ? media
        : (output ?? text);
    const shown = mask(
      showsRequests ? requests : error === undefined ? (part ?? "") : `${code ? `${code}: ` : ""}${error}`,
    );
    return typeof shown === "string" ? shown : JSON.stringify(shown);
  };
  const [before, after] = fromFirstDifference(answer(old), answer(now), LENGTHS.answer);
  return {
    tool,
    verdict: sign.verdict,
    message: shorten(sentence().replace(/\s+/g, " "), LENGTHS.message),
    steps: mask(steps),
    id: digest(sign.key).slice(0, 8),
    old: before,
    new: after,
    ...(sign.failed && { check: sign.failed.check.id }),
  };
}

function deltaInWords({ at, kind, old, new: now }: Delta, [was, is]: [string, string]): string {
  const [, part = "", path = "", label] = /^\/(\w+)(.*?)(?:\/(\w*)#)?$/s.exec(at) ?? [];
  const whole = part === "output" && !path && kind === "removed" ? "the structured answer" : PARTS[part];
  const within = path
    ? `${path.replace(/^\/\*(?=\/)/, part === "requests" ? "" : "/*")} in ${part === "requests" ? "a request" : whole}`
    : whole;
  const place = label === undefined ? within : `the figure ${label && `by "${label}" `}in ${within}`;
  const sentences = {
    value: `${place} was ${was}, and is now ${is}.`,
    added: `${place} is new: ${is}.`,
    removed: `${place} is gone. It was ${was}.`,
    more: `${place} had ${old} ${old === 1 ? "item" : "items"}, and now has ${now}.`,
    fewer: `${place} had ${old} ${old === 1 ? "item" : "items"}, and now has ${now}.`,
    order: `${place} is in another order.`,
  };
  // Only a line of text can be without a counterpart.
  if (kind === "value" && old === undefined) sentences.value = `${place} has a new line: ${is}.`;
  if (kind === "value" && now === undefined) sentences.value = `${place} has lost a line: ${was}.`;
  return sentences[kind].replace(/^the/, "The");
}

/** Long texts are shown from just before they part. */
function fromFirstDifference(one: string, other: string, length: number): [string, string] {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  const from =
    Math.max(one.length, other.length) > length ? Math.max(0, shared - Math.min(LENGTHS.value, length / 2)) : 0;
  const cut = (text: string): string => (from > 0 ? "…" : "") + shorten(text.slice(from), length);
  return [cut(one), cut(other)];
}
