import type { Shop } from "./interfaces.js";
import { openShop, shopOn } from "./shop.js";

const opened = new Map<string, Promise<Shop>>();

async function open(url: string): Promise<Shop> {
  if (url) return openShop(url);
  const { openDemo } = await import("./demo/demo.js");
  process.stderr.write("Using the demo shop, which keeps no changes. Set SHOP_DATABASE_URL to use your own.\n");
  return shopOn(await openDemo());
}

function current(): Promise<Shop> {
  const url = process.env.SHOP_DATABASE_URL?.trim() ?? "";
  const shop =
    opened.get(url) ??
    open(url).catch((error: unknown) => {
      // The next call tries again.
      opened.delete(url);
      throw error;
    });
  opened.set(url, shop);
  return shop;
}

/** The shop that `SHOP_DATABASE_URL` names, or else the demo. It opens at the first call, and every pack shares it. */
export const environmentShop: Shop = {
  order: async (id) => (await current()).order(id),
  history: async (id) => (await current()).history(id),
  search: async (query, limit) => (await current()).search(query, limit),
  quoteReturn: async (request) => (await current()).quoteReturn(request),
  startReturn: async (request) => (await current()).startReturn(request),
};
