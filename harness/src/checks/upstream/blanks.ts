// A part of an answer that stays blank though the reply has it, as when a field is read under an old name.
import type { Json } from "@toolpact/core";
import { accepts, normalise } from "@toolpact/schema/internal";
import { wordsOf } from "../../model/words.js";
import { shownIn } from "../../read/marks.js";
import { nameOf } from "../../read/requests.js";
import { readingOf } from "../../read/rows.js";
import type { Exchange } from "../../scenario.js";
import { type Leaf, leavesOf, mapLeaves, type Scalar, sameJson } from "../../values/leaves.js";
import type { Shown } from "../check.js";
import type { Staged } from "./staged.js";

const NOTHING = "None|null|N/A|[Uu]nknown";
const IS_NOTHING = new RegExp(`^(${NOTHING}|)$`);
const LABELLED = new RegExp(`((?:[A-Za-z_]+ )?[A-Za-z_]+)[*:= ]+(${NOTHING})\\b`, "g");
/** These say what sort of value a field holds, and not what it is about. */
const GENERIC =
  /^(id|at|on|by|of|to|is|has|the|a|count|total|number|num|date|time|name|type|url|value|data|last|first)$/;
/** An ordinary reply gives these nothing to say. */
const RIGHTLY_BLANK = /^(error|warning|next|previous|prev|cursor|offset|page|skipped|remaining|failed|filter)$/;

const CODE = /^(code|id|key|type|kind|status|state|level|category|class|index|icon|color|colour|priority|direction)$/;
const LARGE = 2_000_000_000;

type Cell = [label: string, value: Scalar];

const isBlank = (value: Scalar): boolean => value === 0 || IS_NOTHING.test(String(value));
const nameAt = (at: string): string => at.split("/").findLast((key) => key !== "*") ?? "";

/** By label, the blanks of an answer that has nothing else under that label. */
function blanksIn(exchange: Exchange): Map<string, Scalar> {
  const { data, prose = "" } = exchange;
  const cells =
    data === undefined ? cellsInText(exchange) : leavesOf(data).map(({ at, value }): Cell => [nameAt(at), value]);
  const filled = new Set(cells.filter(([, value]) => !isBlank(value)).map(([label]) => label));
  const inProse = [...prose.matchAll(LABELLED)].map(([, label = "", word = ""]): Cell => [label, word]);
  return new Map([...cells.filter(([label]) => !filled.has(label)), ...inProse]);
}

const cellsInText = (exchange: Exchange): Cell[] =>
  readingOf(exchange).records.flatMap(({ cells, labels }) =>
    [...cells].flatMap(([name, values]) => values.map((value): Cell => [labels.get(name) ?? "", value])),
  );

/** The reply with large numbers beside each 0 of the answer, which may only be a small number in a larger unit. */
export function withLargeNumbers({ exchange, schema, body }: Staged): Json | undefined {
  const zeros = [...blanksIn(exchange)].flatMap(([label, blank]) => (Number(blank) === 0 ? wordsOf(label) : []));
  const large = mapLeaves(body, (value, at) =>
    typeof value === "number" && isKin({ at, value }, zeros) ? LARGE : value,
  );
  return !sameJson(large, body) && accepts(normalise(schema), large) ? large : undefined;
}

/** For an ordinary reply, and others of which none fills the blank either. */
export function leftBlank({ exchange, sent, body }: Staged, others: Staged[]): Shown[] {
  const answer = shownIn(exchange);
  const replied = leavesOf(body);
  const spoken = others.filter((one) => one.exchange.worked).map((one) => one.exchange);
  const argumentWords = new Set([...exchange.tool.fields.values()].map(({ words }) => words.join()));
  for (const [label, blank] of blanksIn(exchange)) {
    const words = wordsOf(label);
    // An answer may repeat an argument that was left out, or a field that the reply leaves blank too.
    const isEcho = argumentWords.has(words.join()) || replied.some((one) => isBlank(one.value) && isKin(one, words));
    if (isEcho || words.some((word) => RIGHTLY_BLANK.test(word))) continue;
    const kin = replied.filter((one) => isKin(one, words) && typeof one.value !== "boolean" && !isLookedUp(one));
    const lost = kin.find(({ value }) => (blank !== 0 || typeof value === "number") && !shows(answer, value));
    const isEverFilled = spoken.some((other) => shownIn(other).includes(label) && !blanksIn(other).has(label));
    if (!lost || isEverFilled) continue;
    return [
      {
        cause: `blank ${words.at(-1)}`,
        severity: "error",
        message: `Its answer gives ${JSON.stringify(blank)} for "${label}" whatever ${nameOf(sent)} replies, and never shows the reply's "${nameAt(lost.at)}".`,
        actual: answer,
        evidence: [exchange],
      },
    ];
  }
  return [];
}

/** A small number stands in many a date and id. */
const shows = (answer: string, value: Scalar): boolean =>
  typeof value === "number"
    ? answer.split(/[^\w.:-]|\.(?!\d)|:(?<!\d:)/).includes(String(value))
    : answer.includes(String(value));

/** A made-up code is in no table of the tool's. */
const isLookedUp = ({ at }: Leaf): boolean => CODE.test(wordsOf(nameAt(at)).at(-1) ?? "");

const isKin = ({ at }: Leaf, words: string[]): boolean =>
  wordsOf(nameAt(at)).some((word) => !GENERIC.test(word) && words.includes(word));
