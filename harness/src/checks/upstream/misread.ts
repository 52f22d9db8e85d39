// Whether a tool misreads a reply that its service's description allows.
import type { Json } from "@toolpact/core";
import type { ReplyChange } from "@toolpact/generate/internal";
import type { Knowledge } from "../../learn/knowledge.js";
import { does } from "../../model/roles.js";
import { wordsOf } from "../../model/words.js";
import { headline } from "../../read/cause.js";
import { blemishIn, looksEmpty, placeholdersIn, repeatsARow, shownIn, showsAnyOf } from "../../read/marks.js";
import { bodyOf, carries, isMadeUp, isWrite, nameOf, ownRequests, succeeded } from "../../read/requests.js";
import { runtimeErrorIn } from "../../read/runtime-errors.js";
import { hollowBlockIn } from "../../read/served.js";
import type { Severity } from "../../report.js";
import type { Exchange } from "../../scenario.js";
import { leavesOf, objectOf, sameJson } from "../../values/leaves.js";
import type { Shown } from "../check.js";
import { outputSchema } from "../output-schema.js";
import { isDeclared } from "../shared/inputs.js";
import { changeBetween, listsIn, type Staged, spelt } from "./staged.js";

const UNREADABLE =
  /\b(could ?n[o']t|cannot|can't|unable to|failed to) (\w+ )?(read|parse|decode|unmarshal|deserial)|\b(unexpected|invalid|malformed|unrecogni[sz]ed) (\w+ ){0,2}(response|reply|format|shape|data|error)|internal error|went wrong|validation error|invalid_(type|union|literal|enum)|expected \w+, (but )?(received|got)|\bKeyError|field required/i;
const ABOUT_TEXT = /invalid_(enum|literal|string|format|value)|\b(url|uuid|email|date|datetime|regex|pattern)\b/i;
const SAYS_ABSENT =
  /\b(no|not|none|nothing|never|empty|missing|without|lacks?|deleted|removed|gone|unavailable|unknown)\b|n't\b/i;
const ASKS_YES_OR_NO = /^(count|exist|check|has|is|ping|health|test|validate|verify|status|stat|total|summary|wait)$/;
const NAMES_A_ROW = /\/(name|title|label|subject|summary|display_?name|full_?name)$/i;

const HOW: Record<ReplyChange["kind"], (change: ReplyChange) => string> = {
  null: () => "is null",
  absent: () => "is absent",
  unlisted: () => "is absent",
  empty: () => "is empty",
  branch: () => "takes another of its forms",
  failed: ({ value }) => `is ${JSON.stringify(value)}`,
  member: ({ value }) => `is ${JSON.stringify(value)}`,
};

/** What went wrong with a call, if a reply may be to blame. `change` is what was unusual in the reply. */
export function mishapIn(exchange: Exchange, known: Knowledge, change?: ReplyChange): [Severity, string] | undefined {
  const { outcome, worked, admits, text } = exchange;
  if (exchange.withheld || !exchange.requests.every((one) => succeeded(one) && !isMadeUp(one))) return undefined;
  if (worked) {
    const blemish = blemishIn(exchange);
    if (blemish) return ["error", `shows "${blemish.word}": ${blemish.line}`];
    const hollow = hollowBlockIn(exchange);
    if (hollow) return ["error", `breaks the protocol. ${hollow}`];
    const breach = outputSchema.inspect?.(exchange, known);
    return breach && [breach.severity, `breaks its own output schema. ${breach.message}`];
  }
  // A tool may wait for a job to end, or find that nothing matches.
  if (outcome.kind === "timed-out" || (outcome.kind === "returned" && !admits)) return undefined;
  const said = headline(admits ?? text);
  const error = runtimeErrorIn(text);
  // A made-up text is no JSON, date or URL unless the description says so.
  if (error && error.kind !== "sure" && error.kind !== "trace" && !change) return ["warning", `fails: ${said}`];
  const quotesReply = exchange.requests.some((one) => showsAnyOf(exchange, bodyOf(one) ?? null));
  if (!change && !error && (quotesReply || ABOUT_TEXT.test(said)))
    return UNREADABLE.test(said) ? ["warning", `fails: ${said}`] : undefined;
  if (outcome.kind === "crashed" || error?.kind === "sure") return ["error", `crashes: ${said}`];
  if (UNREADABLE.test(text.slice(0, 1_000)) || (change && error)) return ["error", `fails: ${said}`];
  const isMeant =
    isDeclared(exchange) || !change || change.kind === "member" || change.kind === "empty" || SAYS_ABSENT.test(said);
  return isMeant ? undefined : ["warning", `fails: ${said}`];
}

/** For a reply with every field filled in. */
export function unreadable({ exchange, sent }: Staged, known: Knowledge): Shown[] {
  const [severity, what] = mishapIn(exchange, known) ?? [];
  // An argument that was left out prints as "undefined" too.
  const isWhole = [...exchange.tool.fields.values()].every(
    ({ at, name }) => at !== `/${name}` || Object.hasOwn(objectOf(exchange.input), name),
  );
  if (!severity || (exchange.worked && (!isWhole || !blemishIn(exchange)))) return [];
  const message = `On an ordinary reply to ${nameOf(sent)}, which its description allows, the tool ${what}`;
  return [{ cause: "ordinary", severity, message, evidence: [exchange] }];
}

/** For two replies that differ by one change, of which the tool reads the first. */
export function tripped(control: Staged, { exchange, sent, schema, body }: Staged, known: Knowledge): Shown[] {
  const change =
    mishapIn(exchange, known, { at: [], kind: "null" }) || !exchange.worked
      ? changeBetween(schema, control.body, body)
      : undefined;
  const [severity, what] = (change && mishapIn(exchange, known, change)) ?? [];
  if (!change || !severity || change.kind === "failed") return [];
  return [
    {
      cause: `${nameOf(sent)} ${spelt(change.at)}`,
      severity: change.kind === "unlisted" ? "warning" : severity,
      message: `When ${spelt(change.at)} ${HOW[change.kind](change)} in the reply to ${nameOf(sent)}, as its description allows, the tool ${what}`,
      evidence: [control.exchange, exchange],
    },
  ];
}

/** For a success that says that the work failed. */
export function unheeded(control: Staged, { exchange, sent, schema, body }: Staged): Shown[] {
  const isSame =
    exchange.worked && shownIn(exchange) === shownIn(control.exchange) && ownRequests(exchange).at(-1) === sent;
  const change = isSame ? changeBetween(schema, control.body, body) : undefined;
  // To a reader, the outcome of a row is one more field that it need not show.
  const writes = isWrite(sent, exchange);
  if (change?.kind !== "failed" || (!writes && (change.at.length > 1 || typeof change.value === "string"))) return [];
  return [
    {
      cause: "unheeded",
      severity: writes || change.value === false ? "error" : "warning",
      message: `When ${spelt(change.at)} ${HOW.failed(change)} in the reply to ${nameOf(sent)}, the tool reports the same success.`,
      actual: shownIn(exchange),
      evidence: [control.exchange, exchange],
    },
  ];
}

/** For a 204 in place of a reply that the tool reads. */
export function trippedByBare(control: Staged, exchange: Exchange, known: Knowledge): Shown[] {
  const isBare = exchange.step.replies?.some((one) => "status" in one && one.status === 204);
  const [severity, what] = (isBare && mishapIn(exchange, known, { at: [], kind: "empty" })) || [];
  const message = `When ${nameOf(control.sent)} answers 204 with no body, as its description allows, the tool ${what}`;
  return severity
    ? [{ cause: `${nameOf(control.sent)} 204`, severity, message, evidence: [control.exchange, exchange] }]
    : [];
}

const rowsIn = (body: Json): number => listsIn(body)[0]?.[1].length ?? 0;

/** Whether a tool's answer should change with this reply: it reads, and leaves all picking to the service. */
export function shouldShow({ exchange, sent }: Staged): boolean {
  const requests = ownRequests(exchange);
  const picksItself = leavesOf(exchange.input).some(
    ({ value }) => typeof value === "string" && !requests.some((one) => carries(one, value)),
  );
  return exchange.worked && requests.at(-1) === sent && !requests.some((one) => isWrite(one, exchange)) && !picksItself;
}

/** For replies whose values all differ, though the answers don't, or call every row nameless. */
export function unmarked(control: Staged, others: Staged[]): Shown[] {
  const { exchange, sent, body } = control;
  const alike = others.filter((one) => one.exchange.worked && rowsIn(one.body) === rowsIn(body));
  const other = alike.findLast((one) => !changeBetween(one.schema, body, one.body) && !sameJson(one.body, body));
  if (!other || !shouldShow(control)) return [];
  const evidence = [exchange, other.exchange];
  const actual = shownIn(exchange);
  const words = wordsOf(exchange.tool.name);

  // "No open seats" may share a word with the reply by chance.
  const showsNothing = looksEmpty(exchange) || !showsAnyOf(exchange, body);
  if (showsNothing && alike.every((one) => shownIn(one.exchange) === shownIn(exchange))) {
    const isPerRow = rowsIn(body) > 1 && repeatsARow(exchange);
    const isCount = rowsIn(body) > 1 && new RegExp(`\\b${rowsIn(body)}\\b`).test(actual);
    const reads = does(exchange.tool, "reads") || exchange.tool.contract.effect === "read";
    if (!isPerRow && (isCount || words.some((word) => ASKS_YES_OR_NO.test(word)) || !reads)) return [];
    // `list_overdue_tasks` may rightly find none among made-up tasks.
    const topics = wordsOf([sent.operation, ...Object.keys(objectOf(body)), "my all"].join(" "));
    const mayPick = !words.every(
      (word, index) =>
        (index === 0 && does(exchange.tool, "reads")) || topics.includes(word) || does({ name: word }, "reads"),
    );
    const message = `The reply to ${nameOf(sent)} leaves no mark on the answer: with other values in every field, the answer is the same.`;
    return [{ cause: "no mark", severity: isPerRow || !mayPick ? "error" : "warning", message, actual, evidence }];
  }
  const names = leavesOf(body).filter(({ at, value }) => NAMES_A_ROW.test(at) && typeof value === "string");
  const [placeholder] = placeholdersIn(exchange);
  const isNameless = (one: Staged): boolean => placeholdersIn(one.exchange).length >= Math.max(1, rowsIn(body));
  if (!placeholder || ![control, ...alike].every(isNameless)) return [];
  const hidesNames =
    names.length > 0 &&
    !showsAnyOf(
      exchange,
      names.map(({ value }) => value),
    );
  const message = `It says "${placeholder}" of a reply to ${nameOf(sent)} that has every field, so it reads one that the description doesn't have.`;
  return [
    {
      cause: "no mark",
      severity: hidesNames && ownRequests(exchange).length === 1 ? "error" : "warning",
      message,
      actual,
      evidence,
    },
  ];
}
