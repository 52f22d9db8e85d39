import { z } from "zod";

export const OrderQuery = z.object({
  order_id: z
    .string()
    .min(1)
    .max(200)
    .describe("The order's id as the shop writes it, such as ORD-007, #1001 or 10248."),
});

const Item = z.object({
  item_id: z.string().describe("Names this line within the order, as when returning it."),
  sku: z.string().nullable().describe("The product's stock code, or null if it has none."),
  title: z.string().describe("What was bought."),
  quantity: z.int().describe("How many were bought."),
  unit_price: z.number().describe("The price of one, before discounts."),
  total: z.number().describe("The price of the whole line, after its own discount."),
  status: z
    .string()
    .nullable()
    .describe("Whether this line was sent, such as fulfilled or pending; null if only the order has a status."),
  return: z
    .object({
      return_id: z.string().describe("The return's id."),
      status: z.enum(["initiated", "approved", "refused"]).describe("Initiated until the shop decides."),
    })
    .nullable()
    .describe("The return of this line, or null if none was asked for."),
});

export const Order = z.object({
  order_id: z.string().describe("The order's id as the shop writes it."),
  status: z
    .string()
    .describe("Where the order stands, in the shop's own word, such as unfulfilled, shipped, cancelled or unknown."),
  payment_status: z.string().nullable().describe("Such as paid or partially_refunded; null if the shop doesn't say."),
  placed_at: z.string().nullable().describe("When it was placed, in ISO 8601; null if the shop doesn't say."),
  items: z.array(Item).describe("The order's lines."),
  subtotal: z.number().describe("The price of the goods, after every discount."),
  shipping: z.number().describe("The charge for shipping."),
  tax: z.number().describe("The tax charged."),
  total: z.number().describe("What the customer was charged, with shipping and tax, before any refund."),
  refunded: z.number().describe("How much of the total has been refunded."),
  currency: z
    .string()
    .describe("The ISO 4217 code, such as USD, of every amount. Amounts are in major units, such as 105.93."),
});
