import { expect, test } from "vitest";
import { harness, score } from "../src/bench/faults/trial.js";

test("every fault of the collection is found", async () => {
  const { found, ...rest } = await score(harness({ seed: 1 }), "broken");
  expect(rest).toMatchObject({ missed: [], falseAlarms: [] });
  expect(found.length).toBeGreaterThan(50);
});

test("no sound twin is blamed", async () => {
  expect((await score(harness({ seed: 1 }), "sound")).falseAlarms).toEqual([]);
});
