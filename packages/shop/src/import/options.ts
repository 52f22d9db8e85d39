import type { DecimalMark } from "./amounts.js";
import type { DateOrder } from "./dates.js";

export interface ImportOptions {
  /** The kind of every file, where its columns don't tell. */
  as?: string;
  /** Headers to read as another column, such as `{ field: "price", header: "Preis" }`. */
  column?: { field: string; header: string }[];
  /** Headers to leave unread. */
  ignore?: string[];
  /** For files that name none. */
  currency?: string;
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  encoding?: string;
}

/** What is wrong with one cell. `Row` adds the file, line and column. */
export class CellError extends Error {}
