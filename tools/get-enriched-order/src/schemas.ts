import { z } from "zod";

export const OrderQuery = z.object({
  order_id: z
    .string()
    .min(1)
    .max(200)
    .describe("The order's id as the shop writes it, such as ORD-007, #1001 or 10248."),
});

export const Tier = z.enum(["standard", "silver", "gold", "platinum"]);

export const EnrichedOrder = z.object({
  order_id: z.string().describe("The order's id as the shop writes it."),
  customer_id: z.string().describe('The customer\'s id, or "guest" if the order has no customer.'),
  customer_name: z.string().nullable().describe("The customer's name, or null if the shop doesn't hold it."),
  total_amount: z
    .number()
    .describe("What was charged for this order before any refund, in major units, such as 105.93."),
  currency: z.string().describe("The ISO 4217 code of total_amount, such as USD."),
  tier: Tier.describe("The customer's standing, by what they have spent less refunds. A guest is standard."),
  order_count: z.int().min(1).describe("How many orders the customer has placed, this one included."),
  past_refund_count: z
    .int()
    .min(0)
    .describe("How many of the customer's refund requests were decided, either way, on this order or any other."),
  past_approval_rate: z
    .number()
    .min(0)
    .max(1)
    .describe(
      "The share of those requests that were granted. It is 0, and means nothing, when past_refund_count is 0.",
    ),
});
