import { type RawBuilder, sql } from "kysely";
import { isRefunded } from "./statuses.js";

/** What both lookups need of an order, in minor units. */
export interface Summary {
  id: string;
  status: string | null;
  payment_status: string | null;
  currency: string;
  total: number;
  refunded: number | null;
  /** `status amount` for each refund and each return, joined by commas. */
  refunds: string | null;
  returns: string | null;
}

/** A figure that the shop's file stated stands. Otherwise it is worked out from the lines. */
export const SUBTOTAL = sql<number>`coalesce(orders.subtotal,
  (select sum(total) from order_items where order_id = orders.id) - coalesce(orders.discount, 0),
  orders.total - coalesce(orders.shipping, 0) - coalesce(orders.tax, 0), 0)`;

const decisions = (table: string): RawBuilder<string | null> =>
  sql`(select string_agg(status || ' ' || coalesce(amount, 0), ',') from ${sql.table(table)} where order_id = orders.id)`;

export const SUMMARY = [
  "orders.id",
  "orders.status",
  "orders.payment_status",
  "orders.currency",
  "orders.refunded",
  sql<number>`coalesce(orders.total, ${SUBTOTAL} + coalesce(orders.shipping, 0) + coalesce(orders.tax, 0))`.as("total"),
  decisions("refunds").as("refunds"),
  decisions("returns").as("returns"),
] as const;

interface Tally {
  granted: number;
  refused: number;
  amount: number;
}

function tally(decided: string | null): Tally {
  const sum = { granted: 0, refused: 0, amount: 0 };
  for (const [status, amount] of decided?.split(",").map((entry) => entry.split(" ")) ?? []) {
    if (status === "refused") sum.refused++;
    if (status !== "approved") continue;
    sum.granted++;
    sum.amount += Number(amount);
  }
  return sum;
}

/**
 * A return approved here comes back in the shop's next export as a refund. So the order's own figure, its imported
 * refunds and its returns are three accounts of the same events, and the largest counts, not their sum.
 */
export function refundsOf(order: Summary): Tally {
  const [imported, returned] = [tally(order.refunds), tally(order.returns)];
  const wholly = isRefunded(order.status) || isRefunded(order.payment_status);
  const stated = order.refunded || (wholly && !imported.amount ? order.total : 0);
  return {
    granted: Math.max(imported.granted, returned.granted, stated ? 1 : 0),
    refused: Math.max(imported.refused, returned.refused),
    amount: Math.max(imported.amount, Math.min(returned.amount, order.total), stated),
  };
}

/** Of the ids that share a lookup key, the one typed exactly, or the only one. */
export function meantId(typed: string, ids: string[]): string | undefined {
  if (ids.includes(typed.trim())) return typed.trim();
  return ids.every((id) => id === ids[0]) ? ids[0] : undefined;
}
