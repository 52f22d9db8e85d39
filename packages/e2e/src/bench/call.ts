import { defineTool } from "@toolpact/core";
import { z } from "zod";
import type { Benchmark, Figure } from "./benchmark.js";
import { timeInTurns } from "./timing.js";

const CALLS = 50_000;
const Query = z.object({ order_id: z.string().min(1).max(64), with_items: z.boolean().default(true) });
const Order = z.object({
  order_id: z.string(),
  status: z.enum(["open", "shipped"]),
  items: z.array(z.object({ sku: z.string(), quantity: z.int().min(1), price: z.number() })),
  total: z.number(),
});

async function measure(lines: number): Promise<Figure> {
  const items = Array.from({ length: lines }, (_, line) => ({ sku: `SKU-000${line}`, quantity: 2, price: 4.5 }));
  const run = async ({ order_id }: z.output<typeof Query>): Promise<z.output<typeof Order>> => ({
    order_id,
    status: "open",
    items,
    total: 9 * lines,
  });
  const tool = defineTool({ name: "find_order", description: "Finds an order.", input: Query, output: Order, run });
  const input = { order_id: "ORD-007" };
  const output = await run(Query.parse(input));
  const { ours, peer } = await timeInTurns(15, {
    async ours() {
      for (let call = 0; call < CALLS; call++) if (!(await tool.call(input)).ok) throw new Error("A call failed.");
    },
    peer() {
      for (let call = 0; call < CALLS; call++)
        if (!Query.parse(input) || !Order.parse(output)) throw new Error("A parse failed.");
    },
  });
  const microseconds = (total: number): string => `${((total * 1000) / CALLS).toFixed(2)} µs`;
  return {
    measure: `One \`call\`, for an order of ${lines} lines`,
    ours: `${microseconds(ours)} (${(ours / peer).toFixed(1)} times)`,
    peer: `zod: ${microseconds(peer)}`,
    target: "at most 5 times",
    met: ours <= 5 * peer,
  };
}

export const benchmark: Benchmark = {
  name: "call",
  method:
    "An async tool that answers from memory, beside a bare, synchronous zod parse of its input and output. The median of 15 rounds of 50,000 calls, taken in turns.",
  run: async () => [await measure(0), await measure(3), await measure(20)],
};
