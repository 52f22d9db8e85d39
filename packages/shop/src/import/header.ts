import { isCurrency } from "./currencies.js";
import type { Format } from "./formats/format.js";
import type { ImportOptions } from "./options.js";

export interface Header {
  index: number;
  /** As the file has it. */
  text: string;
  /** What it may be called among a format's aliases: whole, then without a unit or a remark. */
  keys: string[];
  /** Whether `--column` named it. */
  mapped: boolean;
  /** From `Price (EUR)` or `total_usd`. */
  sign?: string;
  /** From `price_cents`. */
  inMinorUnits: boolean;
}

export const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll("%", "percent")
    .replaceAll("#", "number")
    .replace(/[^\p{L}\p{N}]/gu, "");

function headerOf(text: string, index: number, { column = [], ignore = [] }: ImportOptions): Header {
  const [, name = "", unit = ""] =
    /^(.*?)(?:[\s_]+in)?[\s_([]+(\p{Sc}|\p{L}+)[)\]]?$/u.exec(text.slice(0, 200).replace(/Cents$/, " cents")) ?? [];
  const sign = /\p{Sc}/u.test(unit) || isCurrency(unit.toUpperCase()) ? unit.toUpperCase() : undefined;
  const inMinorUnits = /^(cents|pence|minor)$/i.test(unit);
  const fields = column.filter(({ header }) => keyOf(header) === keyOf(text)).map(({ field }) => field);
  const names = fields.length > 0 ? fields : [text, sign || inMinorUnits ? name : text.replace(/\([^%]*\)$/, "")];
  const ignored = ignore.some((header) => keyOf(header) === keyOf(text));
  return { index, text, keys: ignored ? [] : names.map(keyOf), mapped: fields.length > 0, sign, inMinorUnits };
}

export const headersOf = (cells: string[], options: ImportOptions): Header[] =>
  cells.map((text, index) => headerOf(text, index, options));

/** The header that each of a format's fields is read from: one that `--column` names, or else its best alias. */
export function columnsOf(format: Format, headers: Header[]): Map<string, Header> {
  const columns = new Map<string, Header>();
  for (const [field, { aliases }] of Object.entries(format.columns)) {
    const keys = [keyOf(field), ...aliases];
    const [header] = [
      ...headers.filter((one) => one.mapped && one.keys.some((key) => keys.includes(key))),
      ...keys.flatMap((key) => [0, 1].flatMap((place) => headers.filter((one) => one.keys[place] === key))),
    ];
    if (header) columns.set(field, header);
  }
  return columns;
}
