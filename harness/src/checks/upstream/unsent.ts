import type { Json } from "@toolpact/core";
import { changesOf, typicalReply, withChanges } from "@toolpact/generate/internal";
import type { Focus } from "../../learn/knowledge.js";
import { type Field, isTopLevel } from "../../model/field.js";
import type { ToolModel } from "../../model/tool.js";
import { newText, plain, withEachChoice } from "../../propose/plain.js";
import { shownIn } from "../../read/marks.js";
import { bodyOf, isMadeUp, isWrite, ownRequests, succeeded } from "../../read/requests.js";
import { type Exchange, type Plan, perform, type Step } from "../../scenario.js";
import { distinct, leavesOf, objectOf, sameJson, textsIn, valueAt, withProperty } from "../../values/leaves.js";
import { markersIn } from "../../values/markers.js";
import type { Check, Shown } from "../check.js";
import { withReply } from "./staged.js";

const MAX_CONTEXTS = 10;
const MAX_VALUES = 5;
const MAX_NESTED = 12;
const LONG_LIST = 12;
/** These say how to do the work, or why, and may rightly leave no trace. */
const MANNER =
  /\b(timeout|retry|attempt|wait|delay|interval|cache|refresh|fresh|force|confirm|confirmation|confirmed|dry|verbose|debug|trace|rationale|thought|intent|context|session|request|idempotency|dummy|random|unused|length|char|token|byte|depth|concurrency|batch|timezone|locale|truncate)\b/;
/** A writer's are for the service, unless they are said to be about the call. */
const MOTIVE = /\b(reason|purpose|explanation)\b/;
const ABOUT_THE_CALL = /\b(you|your|this (tool|call)|calling|log|logs|logged|logging|audit|analytics|telemetry)\b/i;
const CONDITIONAL =
  /\b(only (used|applies|applicable|valid|relevant|needed|for|with|in)|(used|applies|valid) only|ignored?|unused|deprecated|reserved|no effect|not (yet )?(used|supported)|if|when|unless|requires?|in place of|instead|errors?|display only|logs|logging)\b/i;
/** A condition on the argument's own value, and not on its company. */
const ABOUT_ITSELF =
  /\b(if|when|unless) (it is |it's )?(not )?(left out|omitted|absent|empty|provided|given|set|specified|true|false)\b/gi;
const CHANGES_EACH_TIME =
  /^(date|content-length|traceparent|sentry-trace|baggage)$|idempot|request-id|nonce|timestamp|signature/;

/** The half of `parameter-effect` for tools that send requests. */
export const unsentParameter: Check = {
  id: "parameter-effect",
  stages: ["explored"],
  readsRequests: true,
  shrinks: "steps",

  *propose(focus) {
    const { tool, known } = focus;
    const { traffic } = known.of(tool);
    if (traffic.calls.length === 0) return;
    const wasSent = (place: string): boolean => [...traffic.sent].some((at) => `${at}/`.startsWith(`${place}/`));
    const unseen = argumentsOf(tool).filter((field) => !wasSent(field.at) && shouldTell(field, tool));
    // Where nothing of an object was sent, the object is the finding.
    const nested = unseen.filter((field) => !isTopLevel(field) && wasSent(field.at.replace(/\/[^/]*$/, "")));
    for (const field of [...unseen.filter(isTopLevel), ...nested.slice(0, MAX_NESTED)]) yield vary(focus, field);
  },

  judge(exchanges, tool): Shown[] {
    const own = exchanges.filter((one) => one.tool === tool);
    // A replay may lead with writes that made what these name.
    const [first, second] = own.slice(-2);
    const differsIn = ({ at }: Field): boolean =>
      sameJson(withProperty(first?.input ?? {}, at, undefined), withProperty(second?.input ?? {}, at, undefined));
    const field = second && !sameJson(first?.input, second.input) && argumentsOf(tool).findLast(differsIn);
    const groups = field ? groupsOf(own, field) : [];
    const shown = groups.find((group) => group.length > 1 && group[0]?.worked && ownRequests(group[0]).length > 0);
    if (!field || !shown || groups.some((group) => differ(group, field))) return [];
    const evidence = [shown[0], shown.at(-1)] as [Exchange, Exchange];
    const requests = ownRequests(evidence[0]);
    // A reader may pick from the replies itself, which only rows of the right kind would show.
    const mayPick =
      !requests.some((one) => isWrite(one, evidence[0])) &&
      (requests.some((one) => isMadeUp(one) || !one.schema) || field.choices.some((one) => typeof one === "boolean"));
    const spelt = evidence.map((one) => JSON.stringify(givenIn(one, field)) ?? "left out");
    return [
      {
        cause: field.at,
        severity: mayPick || CONDITIONAL.test(field.description.replace(ABOUT_ITSELF, "")) ? "warning" : "error",
        message: `"${field.at.slice(1).replaceAll("/*", "[]").replaceAll("/", ".")}" reaches neither a request nor the answer: both are the same whether it is ${spelt.join(" or ")}.`,
        evidence,
      },
    ];
  },
};

/** The outermost first. */
const argumentsOf = ({ fields }: ToolModel): Field[] => [...fields.values()].filter(({ at }) => !at.endsWith("/*"));

function shouldTell({ words, description, choices, takes }: Field, { writes }: ToolModel): boolean {
  const name = words.join(" ");
  const isConstant = choices.length === 1 && !takes;
  return !isConstant && !MANNER.test(name) && (!MOTIVE.test(name) || (writes && !ABOUT_THE_CALL.test(description)));
}

/** Of a list, the first item speaks. */
const valueIn = (input: Json, { at }: Field): Json | undefined => valueAt(input, at.replaceAll("/*", "/0"));
const givenIn = ({ input }: Exchange, field: Field): Json | undefined => valueIn(input, field);

/** A service gives each new record another id, so the answer to a write shows a text only by holding it. */
function answerOf(exchange: Exchange, field: Field): string {
  const given = givenIn(exchange, field);
  const isStored = field.takes === "string" && ownRequests(exchange).some((one) => isWrite(one, exchange));
  if (!isStored || !exchange.worked) return shownIn(exchange);
  // A plain word may stand in it by chance.
  const isTelling = typeof given === "string" && (field.patterned || markersIn(given).length > 0);
  return isTelling && shownIn(exchange).includes(given) ? given : "";
}

const differ = (group: Exchange[], field: Field): boolean => new Set(group.map((one) => traceOf(one, field))).size > 1;

const traceOf = (exchange: Exchange, field: Field): string =>
  JSON.stringify([
    answerOf(exchange, field),
    ownRequests(exchange).map(({ request: { method, url, body, headers } }) => [
      method,
      url,
      body,
      Object.entries(headers).filter(([name]) => !CHANGES_EACH_TIME.test(name)),
    ]),
  ]);

/** Calls that differ only in this field. A refusal of one value is no effect of it on the work. */
function groupsOf(exchanges: Exchange[], field: Field): Exchange[][] {
  const groups = new Map<string, Exchange[]>();
  for (const exchange of exchanges.filter(({ requests, worked }) => worked || requests.length > 0)) {
    const key = JSON.stringify([withProperty(exchange.input, field.at, undefined), exchange.step.replies]);
    groups.set(key, [...(groups.get(key) ?? []), exchange]);
  }
  return [...groups.values()];
}

/** Looks for any company in which the field matters, and stops at the first. */
function* vary(focus: Focus, field: Field): Plan {
  const { tool, known } = focus;
  const base = known.of(tool).traffic.calls.find(({ worked }) => worked);
  if (!base) return;
  const most = plain(focus, tool.shapes.most);
  const full = { ...objectOf(most), ...objectOf(base.input) };
  const values = valuesFor(focus, field, base, valueIn(full, field) ?? valueIn(most, field));
  function* matters(step: Step): Plan<boolean> {
    const inputs = distinct(values.map((value) => withProperty(step.input, field.at, value))).filter((input) =>
      tool.accepts(input),
    );
    const seen: Exchange[] = [];
    for (const input of inputs.length > 1 ? inputs : []) {
      seen.push(yield* perform({ ...step, input }));
      if (groupsOf(seen, field).some((group) => differ(group, field))) return true;
    }
    return false;
  }

  const without = Object.keys(full)
    .filter((name) => name !== field.name)
    .map((name) => withProperty(full, `/${name}`, undefined));
  const contexts = distinct(
    [base.input, full, ...(isTopLevel(field) ? [] : [most]), ...without, ...withEachChoice(tool, full)].map((input) =>
      withProperty(input, field.at, values.at(-1)),
    ),
  );
  const others = known
    .of(tool)
    .traffic.calls.filter((one) => one !== base)
    .map(({ input }) => input);
  for (const input of [...contexts.filter((one) => tool.accepts(one)).slice(0, MAX_CONTEXTS), ...others])
    if (yield* matters({ tool: tool.name, input })) return;

  // It may pick from, sort or cut a list, which two like rows wouldn't show.
  for (const sent of ownRequests(base)
    .filter((one) => succeeded(one) && one.schema)
    .slice(-2)) {
    const { schema = {} } = sent;
    const long = typicalReply(schema, { length: LONG_LIST, examples: false }) ?? null;
    const mixed = withChanges(
      schema,
      long,
      changesOf(schema, long).filter(({ kind }) => kind === "member"),
    );
    if (yield* matters(withReply(base, sent, mixed))) return;
  }
}

/** `undefined` leaves it out. */
function valuesFor(focus: Focus, field: Field, base: Exchange, usual: Json | undefined): (Json | undefined)[] {
  // A reader may pick rows by what the replies hold. In a write's answer, such a text would stand anyway.
  const writes = base.requests.some((one) => isWrite(one, base));
  const replied = writes ? [] : base.requests.flatMap((one) => leavesOf(bodyOf(one) ?? null));
  const named = replied
    .filter(({ at }) => field.words.some((word) => at.toLowerCase().includes(word)))
    .map(({ value }) => value);
  const dates = ["1971-01-01T00:00:00Z", "2099-01-01T00:00:00Z"].flatMap((time) => [time, time.slice(0, 10)]);
  const texts = /date|time/.test(`${field.notes.format} ${field.kind?.name}`)
    ? dates
    : [named[0], ...textsIn(replied.map(({ value }) => value)).slice(1, 3), newText(focus, field)];
  const numbers = [1, field.min ?? 0, 3, field.max ?? 1_000_000];
  const covering = focus.tool.covering.map((input) => valueIn(input, field));
  const offered =
    field.choices.length > 0 ? field.choices : [usual, ...(field.takes === "number" ? numbers : texts), ...covering];
  const fitting = distinct(
    offered.filter((value): value is Json => field.fits(value) && value !== "" && value !== null),
  );
  return [
    ...(field.required ? [] : [undefined]),
    ...fitting.slice(0, field.choices.length > 0 ? 2 * MAX_VALUES : MAX_VALUES),
  ];
}
