import { testPack } from "@toolpact/harness/vitest";
import { ShopUnavailableError } from "@toolpact/shop";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { processReturn } from "../src/index.js";
import { sandbox } from "../src/sandbox.js";

testPack(sandbox);

afterEach(() => vi.unstubAllEnvs());

const belt = { order_id: "ORD-007", item_id: "SKU-105", reason: "Too short." };

async function withLimit(limit: string) {
  vi.stubEnv("SHOP_AUTO_RETURN_LIMIT", limit);
  const { tools, observe, close } = await sandbox();
  onTestFinished(close);
  return { tool: tools[0], observe };
}

test.each(["27.95", "7000 JPY, 30 usd"])("a return within a limit of %s is automatic", async (limit) => {
  const { tool, observe } = await withLimit(limit);
  const { output } = await tool.call(belt);
  expect(await observe()).toEqual([{ ...output, order_id: "ORD-007", item_id: "SKU-105", status: "initiated" }]);
});

test.each(["", "27.94", "7000 JPY", "1,000"])("with a limit of %j it is reviewed", async (limit) => {
  const { tool, observe } = await withLimit(limit);
  expect(await tool.call(belt)).toMatchObject({ error: { code: "approval_required" } });
  expect(await observe()).toEqual([]);
});

test("the reviewer sees what the line is worth, and isn't asked again on a retry", async () => {
  const { tool } = await withLimit("50");
  const shirts = { ...belt, item_id: "SKU-101-M" };
  const approve = vi.fn(() => true);
  const first = await tool.call(shirts, { approve });
  expect(first).toMatchObject({ output: { status: "initiated" } });
  expect(await tool.call(shirts, { approve })).toEqual(first);
  expect(approve.mock.calls).toMatchObject([
    [{ preview: 'Start a return of 2 × Blue Cotton Shirt (69.98 USD) from order ORD-007.\nReason: "Too short."' }],
  ]);
});

test.each([
  [{ order_id: "ORD-999" }, "not_found"],
  [{ item_id: "SKU-999" }, "item_not_found"],
  [{ order_id: "ORD-REFUNDED", item_id: "SKU-122" }, "not_returnable"],
])("%j is %s, and nobody is asked", async (change, code) => {
  const { tool } = await withLimit("");
  expect(await tool.call({ ...belt, ...change })).toMatchObject({ error: { code } });
});

test.each([
  [
    "is in doubt",
    async () => ({ ...belt, title: "Belt", quantity: 1, amount: 1, currency: "USD", doubt: "Never sent?" }),
  ],
  ["can't be priced", () => Promise.reject(new ShopUnavailableError("Down."))],
])("a return that %s is reviewed whatever the limit", async (_, quoteReturn) => {
  const startReturn = vi.fn();
  const tool = processReturn({ shop: { quoteReturn, startReturn }, automaticUpTo: () => 1000 });
  expect(await tool.call(belt)).toMatchObject({ error: { code: "approval_required" } });
  expect(startReturn).not.toHaveBeenCalled();
});
