import type { Sandbox } from "@toolpact/core";
import { openSandboxShop } from "@toolpact/shop/sandbox";
import { searchProducts } from "./index.js";

export async function sandbox(): Promise<Sandbox> {
  const shop = await openSandboxShop();
  return {
    tools: [searchProducts({ shop })],
    knownInputs: { search_products: (await shop.sampleQueries()).map((query) => ({ query: query.slice(0, 500) })) },
    observe: shop.observe,
    close: shop.close,
  };
}
