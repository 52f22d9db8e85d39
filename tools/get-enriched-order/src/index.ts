import { defineTool, type Tool } from "@toolpact/core";
import { asUnavailable, environmentShop, type Histories } from "@toolpact/shop";
import type { z } from "zod";
import { EnrichedOrder, OrderQuery } from "./schemas.js";
import { type Thresholds, thresholdsFromEnvironment, tierOf } from "./tiers.js";

type Enriched = z.output<typeof EnrichedOrder>;

export interface GetEnrichedOrderOptions {
  shop: Histories;
  /** The spending at which silver, gold and platinum begin. Default: 250, 1,000 and 2,500 of a currency with cents. */
  tiers?: () => Thresholds | undefined;
}

async function enrich(orderId: string, { shop, tiers }: GetEnrichedOrderOptions): Promise<Enriched | undefined> {
  const history = await shop.history(orderId);
  if (!history) return undefined;
  const decided = history.refunds_granted + history.refunds_refused;
  return {
    order_id: history.order_id,
    customer_id: history.customer_id ?? "guest",
    customer_name: history.customer_name,
    total_amount: history.total,
    currency: history.currency,
    tier: tierOf(history, tiers?.()),
    order_count: history.order_count,
    past_refund_count: decided,
    past_approval_rate: decided && history.refunds_granted / decided,
  };
}

export const getEnrichedOrder = (options: GetEnrichedOrderOptions): Tool<Enriched> =>
  defineTool({
    name: "get_enriched_order",
    description:
      "Returns an order's total with its customer's tier and refund history. Use when deciding whether to grant a refund or a return.",
    input: OrderQuery,
    output: EnrichedOrder,
    errors: {
      not_found: "No order has this id. Ask the customer to check their receipt.",
      unavailable: "The shop can't be reached, or is set up wrongly.",
    },
    examples: [{ input: { order_id: "ORD-007" } }],
    run: async ({ order_id }, { fail }) =>
      (await enrich(order_id, options).catch(asUnavailable(fail))) ?? fail("not_found"),
  });

export default getEnrichedOrder({ shop: environmentShop, tiers: thresholdsFromEnvironment });
