import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../src/test-data.js";
import { scratch } from "../test/support/cli.js";
import { freshCheckout, must } from "./support/checkout.js";

const SOURCES = {
  git: async (checkout) => `git+file://${checkout}`,
  tarball: async (checkout) => join(checkout, (await must(checkout, ["npm", "pack", "--silent"])).trim()),
};

test.each(Object.keys(SOURCES))("an install from %s gives a working toolpact", { timeout: 600_000 }, async (source) => {
  const user = scratch({
    "package.json": '{"private":true,"type":"module"}',
    "greet.ts": "/** Greets. @readonly */\nexport default async (input: { name: string }) => ({ text: input.name });",
    "call.js": 'import tool from "toolpact/lookup-order";\nconsole.log((await tool.call({ order_id: "ORD-007" })).ok);',
    "products.csv": "SKU,Title,Price\nA-1,Kettle,5\n",
  });
  cpSync(join(repositoryRoot, "packages/e2e/test/support/notes-server.mjs"), join(user, "server.js"));
  await must(user, ["npm", "install", "--no-audit", "--prefer-offline", await SOURCES[source](await freshCheckout())]);

  const targets = ["@toolpact/lookup-order", "@toolpact/send-email", "greet.ts", "--", "node", "server.js"];
  const report = await must(user, ["node_modules/.bin/toolpact", "test", "--json", "--runs", "60", ...targets], {
    MENDED: "1",
  });
  const passed = JSON.parse(report).tools.filter(({ status }) => status === "passed");
  expect(passed.map(({ name }) => name)).toEqual(["lookup_order", "send_email", "greet", "list_notes", "get_note"]);
  expect(await must(user, ["node", "call.js"])).toBe("true\n");
  const imported = await must(user, ["node_modules/.bin/toolpact-shop", "import", "products.csv"], {
    SHOP_DATABASE_URL: "file:shop.db",
  });
  expect(imported).toContain("1 products");
});
