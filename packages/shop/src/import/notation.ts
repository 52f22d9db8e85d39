import { type DecimalMark, parseNumeral } from "./amounts.js";
import { currencyFrom } from "./currencies.js";
import { type DateOrder, readingsOf } from "./dates.js";
import type { ImportOptions } from "./options.js";
import type { Table } from "./recognise.js";

const MAX_SIGNS = 10;

const only = <Value>(values: Set<Value>): Value | undefined => (values.size === 1 ? [...values][0] : undefined);

/** How a file writes numbers, dates and money. One 12.50 settles its 1,234, and one 25/03 its 03/04. */
export class Notation {
  readonly #marks = new Set<DecimalMark>();
  readonly #orders = new Set<DateOrder>();
  readonly #signs = new Set<string>();
  readonly #numbers: number[] = [];
  readonly #dates: number[] = [];
  #currency?: { stated?: string; assumed: string };

  constructor(
    { format, columns }: Table,
    readonly options: ImportOptions,
  ) {
    for (const [field, { index, sign }] of columns) {
      const type = format.columns[field]?.type;
      if (type === "date") this.#dates.push(index);
      if (type === "number") this.#numbers.push(index);
      if (type === "number" && sign) this.#signs.add(sign);
    }
  }

  learnFrom(cells: string[]): void {
    for (const index of this.#numbers) {
      const numeral = parseNumeral(cells[index]?.trim() ?? "");
      if (numeral?.marks.length === 1) this.#marks.add(numeral.marks[0] as DecimalMark);
      if (numeral?.sign && this.#signs.size < MAX_SIGNS) this.#signs.add(numeral.sign);
    }
    for (const index of this.#dates) {
      const text = cells[index]?.trim() ?? "";
      const [reading, other] = /^\d{4}-/.test(text) ? [] : readingsOf(text);
      if (reading?.order && !other) this.#orders.add(reading.order);
    }
  }

  get decimalMark(): DecimalMark | undefined {
    return this.options.decimal ?? only(this.#marks);
  }

  get dateOrder(): DateOrder | undefined {
    return this.options.dateOrder ?? only(this.#orders);
  }

  get currency(): { stated?: string; assumed: string } {
    this.#currency ??= currencyFrom([...this.#signs]);
    return this.#currency;
  }
}
