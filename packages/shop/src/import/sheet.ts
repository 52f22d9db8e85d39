import { type CsvRow, readRows } from "./csv.js";
import { Notation } from "./notation.js";
import type { ImportOptions } from "./options.js";
import type { Table } from "./recognise.js";
import { Row, type Sheet } from "./row.js";

const SUMS = /^(grand |sub)?(totals?|sum):?$/i;

export function sheetOf(table: Table, options: ImportOptions, notices: Set<string>): Sheet {
  return { ...table, notation: new Notation(table, options), notice: (text) => notices.add(`${table.path} ${text}`) };
}

function isData({ line, cells }: CsvRow, sheet: Sheet): boolean {
  const { headers, path } = sheet;
  const first = cells.find((cell) => cell.trim());
  // The header comes again where files were joined.
  if (!first || headers.every(({ text }, index) => text === (cells[index]?.trim() ?? ""))) return false;
  if (SUMS.test(first.trim()) && cells.filter((cell) => /\p{L}{4}/u.test(cell)).length <= 1) {
    sheet.notice(`has a row of sums on line ${line}, which is left out.`);
    return false;
  }
  const width = headers.findLastIndex(({ text }) => text) + 1;
  if (cells.length >= width && !cells.slice(headers.length).some((cell) => cell.trim())) return true;
  const [column, cure] =
    cells.length < width
      ? [`no cell for column "${headers[cells.length]?.text}"`, "Check that the file is whole, or remove the row"]
      : [
          `cells past the last column, "${headers[width - 1]?.text}"`,
          "Put quotes around a cell that holds the separator",
        ];
  throw new Error(`${path}, line ${line}: the row has ${column} (${cells.length} cells, not ${width}). ${cure}.`);
}

/** The rows below the header, a batch at a time. With `learn`, the sheet's notation learns from them. */
export async function* rowsOf(sheet: Sheet, { learn = false } = {}): AsyncGenerator<Row[]> {
  for await (const batch of readRows(sheet.path, sheet.layout, sheet.notation.options.encoding)) {
    const rows = batch.filter((row) => isData(row, sheet));
    if (learn) for (const { cells } of rows) sheet.notation.learnFrom(cells);
    yield rows.map((row) => new Row(sheet, row));
  }
}
