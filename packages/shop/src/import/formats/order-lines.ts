import type { OrderItemRow } from "../../database/tables.js";
import { AWAITED_CURRENCY } from "../../money.js";
import type { Row } from "../row.js";
import { type Format, number, text } from "./format.js";
import { ORDER_ID } from "./orders.js";

export const lineColumns = {
  order_id: text(ORDER_ID),
  line_id: text("orderitemid orderlineid lineitemid orderdetailid itemid id"),
  product_id: text("productnumber productno itemnumber"),
  sku: text("productsku itemsku productcode itemcode stockcode"),
  title: text("productname producttitle itemname product item description"),
  quantity: number("qty quantityordered orderqty units"),
  price: number("unitprice priceeach itemprice priceperunit productprice saleprice listprice"),
  discount: number("linediscount"),
  discount_amount: number(),
  discount_percent: number("discountpct discountpercentage"),
  discount_rate: number("discountfraction"),
  line_total: number("lineamount itemtotal extendedprice"),
  currency: text("currencycode"),
};
type Field = keyof typeof lineColumns;

/** A line's or refund's order, and the currency of its amounts: the order's, or awaited if nothing says it yet. */
export function currencyWithin(
  row: Row<"order_id" | "currency">,
  currencies: Map<string, string>,
): { order_id: string; currency: string } {
  const order_id = row.need("order_id", row.id("order_id"));
  const [ofOrder, stated] = [currencies.get(order_id), row.statedCurrency()];
  if (ofOrder && row.text("currency") && stated !== ofOrder) {
    row.fail(
      "currency",
      `is not the currency of order ${order_id}, which is ${ofOrder}. Import the orders with --currency ${stated}`,
    );
  }
  return { order_id, currency: ofOrder ?? stated ?? AWAITED_CURRENCY };
}

/** A bare "discount" is taken by its sign, or as a fraction if it is below 1. */
function meaningOfDiscount(row: Row<Field>): "amount" | "percent" | "rate" {
  const { value = 0, sign = "" } = row.number("discount") ?? {};
  if (sign) return sign === "%" ? "percent" : "amount";
  const [amount, percent, rate] = ["amount", "percent", "rate"].map(
    (kind) => `--column discount_${kind}="${row.header("discount")}"`,
  );
  if (Math.abs(value) >= 1)
    row.fail("discount", `could be an amount, a percentage or a fraction. Say which: ${amount}, ${percent} or ${rate}`);
  if (value !== 0)
    row.sheet.notice(`has its discounts read as fractions (0.15 is 15%). If they are amounts, say ${amount}.`);
  return "rate";
}

function discounted(row: Row<Field>, gross: number, currency: string): number {
  const named = (["amount", "percent", "rate"] as const).find((kind) => row.has(`discount_${kind}`));
  const field: Field = named ? `discount_${named}` : "discount";
  if (!row.text(field)) return gross;
  const meaning = named ?? meaningOfDiscount(row);
  if (meaning === "amount") return gross - Math.abs(row.amount(field, currency, { signed: true }) ?? 0);
  const { value = 0, sign = "" } = row.number(field) ?? {};
  const share = meaning === "percent" || sign === "%" ? value / 100 : value;
  if (share < 0 || share > 1) row.fail(field, "is not a discount between 0 and 100%");
  // toPrecision drops the binary error that would tip a half the wrong way.
  return Math.round(Number((gross * (1 - share)).toPrecision(15)));
}

/** `totalField` holds the line's total, if the file states one. */
export function lineOf<Other extends string>(
  row: Row<Field | Other>,
  currencies: Map<string, string>,
  totalField: Field | Other = "line_total",
): Partial<OrderItemRow> {
  const { order_id, currency } = currencyWithin(row, currencies);
  const [line_id, product_id, sku, title] = [row.id("line_id"), row.id("product_id"), row.id("sku"), row.text("title")];
  row.need(
    (["product_id", "sku", "title"] as const).find((field) => row.has(field)) ?? "line_id",
    product_id ?? sku ?? title ?? line_id,
  );
  const quantity = row.need("quantity", row.count("quantity"));
  const stated = row.amount(totalField, currency, { signed: true });
  const unit_price =
    row.amount("price", currency, { signed: true }) ??
    Math.round(row.need(row.has("price") ? "price" : totalField, stated) / (quantity || 1));
  const total = stated ?? discounted(row, quantity * unit_price, currency);
  if (!Number.isSafeInteger(total)) row.fail("quantity", "makes the line's total too large");
  return { order_id, position: row.line, line_id, product_id, sku, title, quantity, unit_price, total, currency };
}

export const orderLines: Format<Field> = {
  name: "order-lines",
  stage: 2,
  columns: {
    ...lineColumns,
    title: text(`${lineColumns.title.aliases.join(" ")} name`),
    line_total: number(`${lineColumns.line_total.aliases.join(" ")} total totalprice totalamount amount subtotal`),
  },
  needs: [["order_id"], ["product_id", "sku", "title", "line_id"], ["quantity"], ["price", "line_total"]],
  fits: ({ has, hasHeader }) =>
    has("order_id") &&
    (has("product_id") ||
      has("sku") ||
      hasHeader("unitprice productname") ||
      (has("quantity") && (has("title") || has("price")))),
  reader: () => ({
    async write(rows, writer) {
      const currencies = await writer.currencies(rows);
      await writer.replace(
        "order_items",
        rows.map((row) => lineOf(row, currencies)),
      );
    },
  }),
};
