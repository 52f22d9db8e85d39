import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitraryFor, coverageOf, invalidValues, sample, shrink } from "../src/index.js";
import { objectOf } from "./support/judge.js";

const order = {
  ...objectOf(
    {
      id: { type: "string", minLength: 2 },
      count: { type: "integer", minimum: 1, maximum: 5000 },
      gift: { type: "boolean" },
    },
    ["id", "count"],
  ),
  additionalProperties: false,
};

function smallest(schema, value, fails) {
  const smaller = [...shrink(schema, value)].find(fails);
  return smaller === undefined ? value : smallest(schema, smaller, fails);
}

test("a concrete value shrinks to the edge of its failure", () => {
  const failing = { id: "order 50% off", count: 4321, gift: true };
  expect(smallest(order, failing, ({ id, count }) => id.includes("%") && count > 77)).toEqual({
    id: expect.stringMatching(/^(a%|%a)$/),
    count: 78,
  });
});

test("a URL keeps its host as it shrinks", () => {
  const url = "https://shop.example.test/a/b?q=1";
  const hosts = [...shrink({ type: "string", format: "uri" }, url)].map((smaller) => new URL(smaller).host);
  expect(new Set(hosts)).toEqual(new Set(["shop.example.test", "example.test"]));
});

test("fast-check shrinks inside the schema", () => {
  const { counterexample } = fc.check(
    fc.property(arbitraryFor(order), ({ count }) => count < 300),
    { seed: 1 },
  );
  expect(counterexample).toEqual([{ id: "aa", count: 300 }]);
});

test("each constraint is broken alone, starting from the given value", () => {
  const invalid = invalidValues(order, { base: { id: "ORD-7", count: 3 } });
  expect(invalid.map(({ path, keyword }) => `${path} ${keyword}`).sort()).toEqual([
    " additionalProperties",
    " required",
    " required",
    " type",
    "/count maximum",
    "/count minimum",
    "/count type",
    "/gift type",
    "/id minLength",
    "/id type",
  ]);
  expect(invalid.find(({ keyword }) => keyword === "maximum")?.value).toEqual({ id: "ORD-7", count: 5001 });
});

test("coverage names what was missed, and counts no invalid value", () => {
  const coverage = coverageOf(order);
  coverage.add({ id: "x", count: 5000 });
  expect(coverage.ratio()).toBe(0);
  coverage.add({ id: "ab", count: 1 });
  expect(coverage.missed()).toEqual(
    expect.arrayContaining(["/: with gift", expect.stringMatching(/^\/count: .*5000/)]),
  );
  for (const value of sample(order)) coverage.add(value);
  expect([coverage.ratio(), coverage.missed()]).toEqual([1, []]);
});

test("an output is not expected to reach bounds or awkward text", () => {
  const coverage = coverageOf(order, { side: "output" });
  coverage.add({ id: "ab", count: 2, gift: true });
  expect(coverage.missed()).toEqual(["/gift: false"]);
});
