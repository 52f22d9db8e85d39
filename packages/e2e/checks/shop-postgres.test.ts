import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lookupOrder } from "@toolpact/lookup-order";
import { openShop } from "@toolpact/shop";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Cluster, startPostgres } from "../src/postgres.js";
import { repositoryRoot } from "../src/test-data.js";
import { run } from "../test/support/cli.js";

let postgres: Cluster;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

test("the shop's own suite passes on PostgreSQL", { timeout: 600_000 }, async () => {
  const vitest = join(repositoryRoot, "node_modules/vitest/vitest.mjs");
  const env = { TOOLPACT_TEST_POSTGRES: postgres.newDatabaseUrl() };
  const { status, stdout, stderr } = await run(process.execPath, [vitest, "run", "--no-isolate", "--maxWorkers=1"], {
    cwd: join(repositoryRoot, "packages/shop"),
    env,
  });
  expect(status, stdout + stderr).toBe(0);
});

test("servers that start at once on an empty database all open it", async () => {
  const url = postgres.newDatabaseUrl();
  const shops = await Promise.all(Array.from({ length: 8 }, () => openShop(url)));
  expect(await Promise.all(shops.map((shop) => shop.search("anything", 1)))).toEqual(Array(8).fill([]));
  await Promise.all(shops.map((shop) => shop.close()));
});

test("calls outlast a restart, and say so when the database stays down", async () => {
  const shop = await openShop(postgres.newDatabaseUrl());
  const codes = async () => {
    const results = await Promise.all([1, 2, 3].map(() => lookupOrder({ shop }).call({ order_id: "1" })));
    return [...new Set(results.map((result) => result.error.code))];
  };
  expect(await codes()).toEqual(["not_found"]);
  postgres.stop();
  expect(await codes()).toEqual(["unavailable"]);
  const during = codes();
  await sleep(100);
  postgres.start();
  expect(await during).toEqual(["not_found"]);
  await shop.close();
});
