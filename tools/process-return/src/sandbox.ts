import type { Json, Sandbox } from "@toolpact/core";
import { openSandboxShop, type SandboxShop } from "@toolpact/shop/sandbox";
import { processReturn } from "./index.js";
import { limitFromEnvironment } from "./limit.js";

async function returnableItems(shop: SandboxShop): Promise<Json[]> {
  const requests: Json[] = [];
  for (const order_id of await shop.sampleOrderIds()) {
    for (const { item_id } of (await shop.order(order_id))?.items.slice(0, 3) ?? []) {
      const request = { order_id, item_id, reason: "It arrived damaged." };
      if (!("refusal" in (await shop.quoteReturn(request)))) requests.push(request);
    }
  }
  return requests;
}

export async function sandbox(): Promise<Sandbox> {
  const shop = await openSandboxShop();
  return {
    tools: [processReturn({ shop, automaticUpTo: limitFromEnvironment })],
    knownInputs: { process_return: await returnableItems(shop) },
    observe: shop.observe,
    close: shop.close,
  };
}
