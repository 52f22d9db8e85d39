import { describe, expect, test } from "vitest";
import { sample } from "../src/index.js";
import { objectOf, validSample } from "./support/judge.js";

const string = { type: "string" };
const valuesOf = (schema, seed = 1) => validSample(objectOf({ x: schema }), 100, seed).map(({ x }) => x);

describe.each([1, 2, 3])("on seed %i", (seed) => {
  test("every bound is met exactly", () => {
    expect(valuesOf({ type: "integer", minimum: -7, maximum: 9001 }, seed)).toEqual(
      expect.arrayContaining([-7, -1, 0, 1, 9001]),
    );
    const lengths = valuesOf({ ...string, minLength: 3, maxLength: 777 }, seed).map((text) => [...text].length);
    expect(lengths).toEqual(expect.arrayContaining([3, 777]));
    const sizes = valuesOf({ type: "array", items: string, maxItems: 250 }, seed).map((list) => list.length);
    expect(sizes).toEqual(expect.arrayContaining([0, 1, 250]));
  });

  test("every pair of choices is made", () => {
    const choices = (...names) => ({ enum: names });
    const values = validSample(
      objectOf({ a: choices(..."abcde"), b: choices(..."vwxyz"), c: { type: "boolean" }, note: string }),
      100,
      seed,
    );
    expect(new Set(values.map(({ a, b }) => a + b)).size).toBe(25);
    expect(new Set(values.map(({ b, c }) => b + c)).size).toBe(10);
  });
});

test("numbers are fractional and large too", () => {
  const numbers = valuesOf({ type: "number" });
  expect(numbers.some((number) => number % 1 !== 0)).toBe(true);
  expect(numbers.some((number) => number >= 2 ** 31 && number < 2 ** 40)).toBe(true);
  expect(numbers).toContain(Number.MAX_SAFE_INTEGER);
});

test.each([
  /^$/,
  /^ +$/,
  /\n/,
  /\p{L}(?<![a-z])/iu,
  /\p{Extended_Pictographic}/u,
  /\p{Script=Hebrew}/u,
  /"/,
  /\\/,
  /[([]/,
  /%/,
  /^constructor$/,
  /^__proto__$/,
  /^null$/,
  /^\d+$/,
])("some text matches %s", (kind) => expect(valuesOf(string)).toContainEqual(expect.stringMatching(kind)));

test.each([/-02-29T/, /-12-31T/, /-(04|06|09|11)-30T|-01-31T/, /\+\d\d:\d\d$/, /T.*-\d\d:\d\d$/])(
  "some moment matches %s",
  (kind) => {
    expect(valuesOf({ ...string, format: "date-time" })).toContainEqual(expect.stringMatching(kind));
  },
);

test("siblings are equal, and in the wrong order", () => {
  const day = { ...string, format: "date" };
  const values = validSample(objectOf({ from: day, to: day }));
  expect(new Set(values.map(({ from, to }) => from.localeCompare(to)))).toEqual(new Set([-1, 0, 1]));
});

test("a list repeats an item", () => {
  expect(valuesOf({ type: "array", items: string }).some((list) => new Set(list).size < list.length)).toBe(true);
});

test("an optional field is present and absent at any depth", () => {
  const nested = (depth) => (depth === 0 ? string : objectOf({ inner: nested(depth - 1) }, []));
  const depthOf = (value) => (Object.hasOwn(value, "inner") ? 1 + depthOf(value.inner) : 0);
  expect(new Set(validSample(nested(7)).map(depthOf))).toEqual(new Set([0, 1, 2, 3, 4, 5, 6, 7]));
});

test("recursion goes several levels deep", () => {
  const tree = objectOf({ children: { type: "array", items: { $ref: "#" } } }, []);
  const depthOf = ({ children = [] }) => 1 + Math.max(0, ...children.map(depthOf));
  expect(Math.max(...validSample(tree).map(depthOf))).toBeGreaterThanOrEqual(4);
});

test.each(["uri", "email", "hostname", "ipv4", "ipv6"])("every %s is under a reserved name", (format) => {
  const reserved = /\.test\b|^urn:example|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:0?db8/i;
  expect(validSample({ ...string, format }, 300).filter((address) => !reserved.test(address))).toEqual([]);
});

test("no text is a command, or a path out of its folder", () => {
  const values = validSample(objectOf({ path: string, command: string, sql: string }), 1000).flatMap(Object.values);
  expect(values.filter((text) => /^[/~]|\.\.[/\\]|\$\(|[`;|]|\brm |\bdrop /i.test(text))).toEqual([]);
});

test("values repeat only when the schema allows too few", () => {
  expect(new Set(validSample({ type: "integer", minimum: 1, maximum: 100 })).size).toBe(100);
  expect(new Set(validSample({ type: "boolean" }, 7)).size).toBe(2);
});

test("the seed decides the values", () => {
  const run = (seed) => sample(objectOf({ name: string }), { count: 100, seed });
  expect(run(5)).toEqual(run(5));
  expect(run(5)).not.toEqual(run(6));
});
