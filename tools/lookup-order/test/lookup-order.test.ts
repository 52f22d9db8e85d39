import { testPack } from "@toolpact/harness/vitest";
import { expect, test, vi } from "vitest";
import fromEnvironment, { lookupOrder } from "../src/index.js";
import { sandbox } from "../src/sandbox.js";

const thousandths = (amount: number) => Math.round(amount * 1000);

testPack(sandbox, {
  properties: {
    "a total is its parts": (_, order) =>
      thousandths(order.total) === thousandths(order.subtotal + order.shipping + order.tax),
  },
});

test("an order comes with its items and total, and an unknown one is not_found", async () => {
  const { tools, close } = await sandbox();
  expect(await tools[0].call({ order_id: "ORD-007" })).toMatchObject({
    output: {
      order_id: "ORD-007",
      status: "delivered",
      total: 105.93,
      currency: "USD",
      items: [{ quantity: 2 }, { quantity: 1 }],
    },
  });
  expect(await tools[0].call({ order_id: "ORD-999" })).toMatchObject({ error: { code: "not_found" } });
  await close();
});

test("a wrong setting is a clear error at the first call", async ({ onTestFinished }) => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("SHOP_DATABASE_URL", "shop.db");
  expect(await fromEnvironment.call({ order_id: "1" })).toMatchObject({
    error: { code: "unavailable", message: expect.stringContaining("file:shop.db") },
  });
});

test("an unexpected error of a user's own shop doesn't reach the model", async () => {
  const tool = lookupOrder({ shop: { order: () => Promise.reject(new Error("select * from private")) } });
  expect(await tool.call({ order_id: "1" })).toEqual({
    ok: false,
    error: { code: "internal", message: "lookup_order failed with an internal error." },
  });
});
