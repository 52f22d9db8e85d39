import { defineTool } from "@toolpact/core";
import { z } from "zod";

const input = z.object({ sku: z.string().min(1), quantity: z.number().int().min(1) });
const output = z.object({ sku: z.string(), quantity: z.number().int(), total_cents: z.number().int() });

export const definition = {
  name: "quote_price",
  description: "Prices a quantity of one product. Use it before placing an order.",
  input,
  output,
  run: (order: z.infer<typeof input>): z.infer<typeof output> => ({ ...order, total_cents: order.quantity * 250 }),
};

export default defineTool(definition);
