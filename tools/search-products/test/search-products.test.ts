import { testPack } from "@toolpact/harness/vitest";
import { expect, test } from "vitest";
import { searchProducts } from "../src/index.js";
import { sandbox } from "../src/sandbox.js";

testPack(sandbox, {
  properties: {
    "no more than max_results come back": ({ max_results = 10 }, { products }) => products.length <= max_results,
  },
});

test("a sentence finds the product first", async () => {
  const { tools, close } = await sandbox();
  expect(await tools[0].call({ query: "do you have a blue cotton shirt", max_results: 1 })).toMatchObject({
    output: { products: [{ title: "Blue Cotton Shirt", price: 34.99, variant_count: 3 }] },
  });
  await close();
});

test("the largest answer fits a model's context, and says how many variants it left out", async () => {
  const variants = Array(250).fill({
    sku: "SHIRT-OXFORD-BLUE-M",
    title: "Blue / Medium",
    price: 49.99,
    in_stock: true,
  });
  const product = {
    product_id: "oxford-shirt",
    title: "Oxford Shirt",
    description: "🧵".repeat(9000),
    price: 49.99,
    currency: "USD",
    in_stock: true,
    variants,
  };
  const tool = searchProducts({ shop: { search: async () => Array(500).fill(product) } });
  for (const max_results of [1, 3, 100]) {
    const { output } = await tool.call({ query: "shirt", max_results });
    expect(output.products).toHaveLength(max_results);
    expect(output.products[0]).toMatchObject({ variant_count: 250, description: expect.stringMatching(/^(🧵)+…$/u) });
    expect(JSON.stringify(output).length).toBeLessThan(50_000);
  }
});
