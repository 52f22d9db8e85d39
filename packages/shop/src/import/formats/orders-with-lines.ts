import type { Row } from "../row.js";
import type { Entry } from "../writer.js";
import { type Format, number } from "./format.js";
import { lineColumns, lineOf } from "./order-lines.js";
import { orderColumns, orderOf } from "./orders.js";

/** `total` may be the line's or the order's. */
const columns = { ...orderColumns, ...lineColumns, total: number("totalamount totalprice amount sales") };
type Field = keyof typeof columns;

/** One row for each line, with its order's columns beside it, repeated or left blank after the first. */
export const ordersWithLines: Format<Field> = {
  name: "orders-with-lines",
  // Before tables of orders alone, which know them better.
  stage: 0,
  columns,
  needs: [["order_id"], ["product_id", "sku", "title"], ["quantity"], ["price", "line_total", "total"]],
  fits: ({ has, hasHeader }) =>
    has("order_id") &&
    (has("product_id") || has("sku") || hasHeader("unitprice productname") || (has("quantity") && has("title"))) &&
    (has("customer_id") ||
      has("email") ||
      has("customer_name") ||
      has("order_total") ||
      hasHeader("date orderdate invoicedate orderstatus")),
  reader() {
    let isLineTotal = false;
    let previous: Row<Field> | undefined;
    return {
      survey(row) {
        const [before, now] = [previous?.text("total"), row.text("total")];
        const differs = before && now && before !== now && previous?.id("order_id") === row.id("order_id");
        isLineTotal ||= !row.has("line_total") && Boolean(differs || row.has("order_total") || !row.has("price"));
        previous = row;
      },
      async write(rows, writer) {
        const currencies = await writer.currencies(rows);
        const pairs = rows.map((row) => {
          const record = orderOf(row, currencies);
          const line = lineOf(row, currencies, isLineTotal ? "total" : "line_total");
          if (!isLineTotal && !row.has("order_total")) {
            // Where it equals its line, the lines give the order's total whichever it is.
            const total = row.amount("total", record.currency);
            record.total = total === line.total ? null : total;
          }
          return { order: { row, field: "order_id", record } satisfies Entry<"orders">, line };
        });
        await writer.upsert(
          "orders",
          pairs.map(({ order }) => order),
        );
        await writer.replace(
          "order_items",
          pairs.map(({ line }) => line),
        );
      },
    };
  },
};
