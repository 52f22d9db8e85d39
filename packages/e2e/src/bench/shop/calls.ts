import { getEnrichedOrder } from "@toolpact/get-enriched-order";
import { lookupOrder } from "@toolpact/lookup-order";
import { searchProducts } from "@toolpact/search-products";
import type { Shop } from "@toolpact/shop";
import type { Figure } from "../benchmark.js";
import { timeInTurns } from "../timing.js";
import type { Bare } from "./bare.js";
import { kindOf, modelOf, orderIdOf, skuOf } from "./exports.js";

const ROUNDS = 21;

export interface Sized {
  shop: Shop;
  bare: Bare;
  orders: number;
}

/** A job of `calls` calls, each on a row far from the last, so that a large shop isn't answered from a few pages. */
function scattered(calls: number, rows: number, isAnswered: (row: number) => Promise<boolean>): () => Promise<void> {
  let row = Math.floor(Math.random() * rows);
  return async () => {
    for (let call = 0; call < calls; call++) {
      row = (row + 618_031) % rows;
      if (!(await isAnswered(row))) throw new Error(`Row ${row} was not found.`);
    }
  };
}

function ratio(measure: string, calls: number, ours: number, [name, peer]: [string, number], limit: number): Figure {
  const each = (total: number): string => `${Math.round((total * 1000) / calls)} µs`;
  return {
    measure,
    ours: `${each(ours)} (${(ours / peer).toFixed(2)} times)`,
    peer: `${name}: ${each(peer)}`,
    target: `under ${limit} times`,
    met: ours < limit * peer,
  };
}

export async function lookups(small: Sized, large: Sized): Promise<Figure[]> {
  const calls = 200;
  const figures: Figure[] = [];
  for (const [name, pack] of [
    ["lookup_order", lookupOrder],
    ["get_enriched_order", getEnrichedOrder],
  ] as const) {
    const job = ({ shop, orders }: Sized): (() => Promise<void>) => {
      const tool = pack({ shop });
      return scattered(calls, orders, async (order) => (await tool.call({ order_id: orderIdOf(order) })).ok);
    };
    const times = await timeInTurns(ROUNDS, {
      small: job(small),
      large: job(large),
      bare: scattered(calls, large.orders, async (order) => (await large.bare[name](orderIdOf(order))).length > 0),
    });
    figures.push(
      ratio(`\`${name}\``, calls, times.large, ["the smallest shop", times.small], 2),
      ratio(`\`${name}\``, calls, times.large, ["bare SQL", times.bare], 2),
    );
  }
  return figures;
}

const QUERIES: Record<string, (product: number) => string> = {
  "a SKU": skuOf,
  "a rare word": modelOf,
  "a sentence with one rare word": (product) => `do you have the ${modelOf(product)} ${kindOf(product)}?`,
};

export async function searches(small: Sized, large: Sized): Promise<Figure[]> {
  const calls = 20;
  const figures: Figure[] = [];
  for (const [name, queryFor] of Object.entries(QUERIES)) {
    const job = ({ shop, orders }: Sized): (() => Promise<void>) => {
      const tool = searchProducts({ shop });
      return scattered(calls, orders / 10, async (product) => {
        const result = await tool.call({ query: queryFor(product) });
        return result.ok && result.output.products[0]?.product_id === modelOf(product);
      });
    };
    const times = await timeInTurns(ROUNDS, { small: job(small), large: job(large) });
    figures.push(ratio(`\`search_products\` for ${name}`, calls, times.large, ["the smallest shop", times.small], 3));
  }
  return figures;
}
