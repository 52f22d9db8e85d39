import { defineActor, defineTool } from "@toolpact/core";
import { z } from "zod";

export function shop({ needsReview = (_input: { cents: number }) => true } = {}) {
  const refunds: unknown[] = [];
  const lookup = defineTool({
    name: "find_order",
    description: "Finds an order. Use when a customer asks about one.",
    input: z.object({ id: z.string().min(3), currency: z.enum(["EUR", "USD"]).default("EUR") }),
    output: z.object({ id: z.string(), currency: z.string() }),
    run: (input) => input,
  });
  const refund = defineActor({
    name: "refund",
    description: "Refunds an order. Use once the customer has agreed.",
    input: z.object({ cents: z.int().max(500), reason: z.string().optional() }),
    output: z.object({ refunded: z.int() }),
    approval: needsReview,
    run: (input) => {
      refunds.push(input);
      return { refunded: input.cents };
    },
  });
  return { tools: [lookup, refund], refunds };
}
