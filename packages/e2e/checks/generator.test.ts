import { SchemaError, sample } from "@toolpact/generate";
import { expect, test } from "vitest";
import { COUNT, score, shareReached, whollyValid } from "../src/bench/generator/score.js";

const generate = (schema) => sample(schema, { count: COUNT, seed: 7 });

test("real tools get valid, distinct values that reach their edges", () => {
  const result = score("tools", generate);
  expect(result).toMatchObject({ schemas: 434, invalid: [], refused: [] });
  expect(shareReached(result.targets)).toBeGreaterThanOrEqual(0.99);
  expect(result.distinct).toBeGreaterThanOrEqual(0.85);
});

test("the JSON Schema Test Suite gets no invalid value", () => {
  const result = score("suite", generate);
  expect(result).toMatchObject({ schemas: 516, invalid: [] });
  expect(whollyValid(result)).toBeGreaterThanOrEqual(505);
  expect(result.refused.filter((error) => !(error instanceof SchemaError))).toEqual([]);
});
