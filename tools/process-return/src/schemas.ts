import { z } from "zod";

export const ReturnRequest = z.object({
  order_id: z
    .string()
    .min(1)
    .max(200)
    .describe("The order's id as the shop writes it, such as ORD-007, #1001 or 10248."),
  item_id: z.string().min(1).max(250).describe("The item_id of the line to return, from the order's items."),
  reason: z.string().min(1).max(2000).describe("Why the customer is returning it, in their words."),
});

export const StartedReturn = z.object({
  return_id: z.string().describe("The return's id, to give to the customer."),
  status: z.enum(["initiated"]).describe("The return is recorded. The shop has yet to approve or refuse it."),
});
