import { testPack } from "@toolpact/harness/vitest";
import { afterEach, expect, test, vi } from "vitest";
import { getEnrichedOrder } from "../src/index.js";
import { sandbox } from "../src/sandbox.js";
import { thresholdsFromEnvironment } from "../src/tiers.js";

testPack(sandbox, {
  properties: { "no refunds, no rate": (_, order) => order.past_refund_count > 0 || order.past_approval_rate === 0 },
});

afterEach(() => vi.unstubAllEnvs());

const plain = {
  order_id: "1",
  customer_id: "C",
  customer_name: null,
  total: 5,
  currency: "USD",
  order_count: 1,
  spent: 5,
  refunds_granted: 0,
  refunds_refused: 0,
};
const enrich = (history) =>
  getEnrichedOrder({
    shop: { history: async () => ({ ...plain, ...history }) },
    tiers: thresholdsFromEnvironment,
  }).call({ order_id: "1" });

test.each([
  [{ spent: 249.99 }, { tier: "standard", past_refund_count: 0, past_approval_rate: 0 }],
  [{ spent: 250 }, { tier: "silver" }],
  [{ spent: 1000 }, { tier: "gold" }],
  [{ spent: 2500 }, { tier: "platinum" }],
  [{ spent: 2500, currency: "JPY" }, { tier: "standard" }],
  [
    { spent: 9999, customer_id: null },
    { tier: "standard", customer_id: "guest" },
  ],
  [
    { refunds_granted: 3, refunds_refused: 1 },
    { past_refund_count: 4, past_approval_rate: 0.75 },
  ],
])("%j gives %j", async (history, output) => {
  expect(await enrich(history)).toMatchObject({ output });
});

test("SHOP_TIERS moves the tiers, and a wrong one says so", async () => {
  vi.stubEnv("SHOP_TIERS", "1, 5, 10");
  expect(await enrich({})).toMatchObject({ output: { tier: "gold" } });
  vi.stubEnv("SHOP_TIERS", "250,1,000,2,500");
  expect(await enrich({})).toMatchObject({
    error: { code: "unavailable", message: expect.stringContaining("SHOP_TIERS") },
  });
});

test("the demo has every tier, and ORD-007's customer was granted one refund of two", async () => {
  const { tools, knownInputs, close } = await sandbox();
  const answers = await Promise.all(knownInputs.get_enriched_order.map((input) => tools[0].call(input)));
  expect(new Set(answers.map(({ output }) => output.tier))).toEqual(
    new Set(["standard", "silver", "gold", "platinum"]),
  );
  expect(await tools[0].call({ order_id: "ORD-007" })).toMatchObject({
    output: { total_amount: 105.93, tier: "silver", past_refund_count: 2, past_approval_rate: 0.5 },
  });
  await close();
});
