import { defineTool, type Tool } from "@toolpact/core";
import { asUnavailable, environmentShop, type Orders } from "@toolpact/shop";
import type { z } from "zod";
import { Order, OrderQuery } from "./schemas.js";

export const lookupOrder = ({ shop }: { shop: Orders }): Tool<z.output<typeof Order>> =>
  defineTool({
    name: "lookup_order",
    description:
      "Returns an order's status, items, returns and total. Use when a customer asks about an order, or to find the id of an item to return.",
    input: OrderQuery,
    output: Order,
    errors: {
      not_found: "No order has this id. Ask the customer to check their receipt.",
      unavailable: "The shop can't be reached, or is set up wrongly.",
    },
    examples: [{ input: { order_id: "ORD-007" } }],
    run: async ({ order_id }, { fail }) => (await shop.order(order_id).catch(asUnavailable(fail))) ?? fail("not_found"),
  });

export default lookupOrder({ shop: environmentShop });
