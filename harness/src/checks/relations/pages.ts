import type { Json } from "@toolpact/core";
import { keysAmong, named } from "../../model/cells.js";
import { nounsOf, onlyLooks } from "../../model/deeds.js";
import { parametersOf } from "../../model/parameters.js";
import type { ToolModel } from "../../model/tool.js";
import { namesIn, numberIn, type Row, truthIn, valuesOf } from "../../read/row.js";
import { mainPlace, mentions, readingOf } from "../../read/rows.js";
import type { Exchange } from "../../scenario.js";
import { leavesOf, sameJson, valueAt, withValueAt } from "../../values/leaves.js";

/** An answer that has no rows is short. A longer one has rows that we can't read. */
const NO_ROWS = 300;

/** One answer of a tool that lists things. */
export interface Page {
  exchange: Exchange;
  input: Json;
  rows: Row[];
  /** What tells each row from the others, in the rows' order. */
  keys: string[];
  /** The limit that it was asked for, or the default. */
  size: number | undefined;
  /** The cursor that it gives. */
  next: string | undefined;
  /** Whether it says that there is more, if it says either. */
  more: boolean | undefined;
}

export const sameAnswer = (one: Exchange, other: Exchange): boolean =>
  one.text === other.text && sameJson(one.data, other.data);

export const answered = ({ outcome, valid, admits }: Exchange): boolean =>
  outcome.kind === "returned" && valid && !admits;

/** The tool's answers since the last write, one for each input. There are none if a call that was repeated gave other rows. */
export function pagesIn(exchanges: readonly Exchange[], tool: ToolModel, { evenByChance = false } = {}): Page[] {
  const lastWrite = exchanges.findLastIndex((one) => !onlyLooks(one.tool));
  const own = exchanges.slice(lastWrite + 1).filter((one) => one.tool === tool && answered(one));
  const [fullest] = own.toSorted((a, b) => rowsIn(b).length - rowsIn(a).length);
  const place = fullest && mainPlace(readingOf(fullest), nounsOf(tool));
  if (!fullest || place === undefined) return [];
  const keyOf = identityIn(rowsIn(fullest));
  const pages = new Map<string, Page>();
  for (const exchange of own) {
    const rows = readingOf(exchange).tables.get(place) ?? (exchange.size < NO_ROWS ? [] : undefined);
    if (!rows) continue;
    const page = pageOf(exchange, rows, rows.map(keyOf));
    const earlier = pages.get(canonical(page.input));
    if (!earlier) pages.set(canonical(page.input), page);
    else if (earlier.keys.join() !== page.keys.join() && !evenByChance) return [];
  }
  return [...pages.values()];
}

export function rowsIn(exchange: Exchange): Row[] {
  const reading = readingOf(exchange);
  const place = answered(exchange) ? mainPlace(reading, nounsOf(exchange.tool)) : undefined;
  return (place !== undefined && reading.tables.get(place)) || [];
}

function identityIn(rows: Row[]): (row: Row) => string {
  const isUnique = (name: string): boolean =>
    rows.every((row) => valuesOf(row, [name]).length === 1) &&
    new Set(rows.map((row) => valuesOf(row, [name])[0])).size === rows.length;
  const names = namesIn(rows);
  const key = keysAmong(names).find(isUnique);
  const used = key === undefined ? names.filter((name) => !named(name, "fleeting")) : [key];
  return (row) => valuesOf(row, used).join(" ");
}

export function pageOf(exchange: Exchange, rows: Row[], keys: string[] = []): Page {
  const { input, tool } = exchange;
  const { frame } = readingOf(exchange);
  const [limit] = parametersOf(tool, "limit");
  const size = limit && (valueAt(input, limit.field.at) ?? limit.field.notes.default);
  const names = [...frame.cells.keys()];
  const cursors = names.filter((name) => named(name, "next") && !named(name, "previous"));
  const forwards = cursors.filter((name) => /next/.test(name));
  const [cursor] = parametersOf(tool, "cursor");
  const [given] = valuesOf(frame, forwards.length > 0 ? forwards : cursors);
  const labels = ["cursor", "token", ...(cursor ? [cursor.field.name.replace(/\W/g, ".")] : [])];
  const hint = new RegExp(`\\b(?:${labels.join("|")})\\b(?:[^\\n"']{0,12}["']|=)([^"'\\s)]+)`, "i");
  const [, quoted] = hint.exec(frame.text) ?? [];
  const next =
    quoted ?? (typeof given === "string" ? given.split(/\s/)[0] : (numberIn(given)?.toString() ?? undefined));
  const [flag] = valuesOf(
    frame,
    names.filter((name) => named(name, "more")),
  );
  return { exchange, input, rows, keys, size: typeof size === "number" ? size : undefined, next, more: truthIn(flag) };
}

/** Whether rows may have been left off its end. A server that caps a list of its own accord does so at a round number. */
export function mayBeCut({ rows: { length }, size, next, more }: Page, longest = 0): boolean {
  const isRound = length >= 3 && (length % 5 === 0 || length === 3 || Number.isInteger(Math.log2(length)));
  return more === true || next !== undefined || length >= (size ?? Infinity) || (isRound && length >= longest);
}

/** Whether a row of another page is surely not on this one. */
export const lacks = (page: Page, key: string): boolean =>
  key !== "" && !page.keys.includes(key) && (key.length < 4 || !mentions(page.exchange, key) || isEchoed(page, key));

const isEchoed = ({ input }: Page, key: string): boolean => leavesOf(input).some(({ value }) => String(value) === key);

/** The same for inputs that differ only in the order of their fields. */
export const canonical = (input: Json): string =>
  JSON.stringify(leavesOf(input).sort((a, b) => a.at.localeCompare(b.at)));

/** Groups what differs in nothing but these places. */
export function alikeBut<Item extends { input: Json }>(items: Item[], places: string[]): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const rest = canonical(places.reduce<Json>((input, at) => withValueAt(input, at, undefined), item.input));
    groups.set(rest, [...(groups.get(rest) ?? []), item]);
  }
  return [...groups.values()];
}
