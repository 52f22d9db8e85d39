import type { Sandbox } from "@toolpact/core";
import { openSandboxShop } from "@toolpact/shop/sandbox";
import { getEnrichedOrder } from "./index.js";

export async function sandbox(): Promise<Sandbox> {
  const shop = await openSandboxShop();
  return {
    tools: [getEnrichedOrder({ shop })],
    knownInputs: { get_enriched_order: (await shop.sampleOrderIds()).map((order_id) => ({ order_id })) },
    observe: shop.observe,
    close: shop.close,
  };
}
