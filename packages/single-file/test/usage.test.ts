import { expect, test } from "vitest";
import { boolean, number, read, string } from "./support.js";

test.concurrent("untyped JavaScript gets a schema from how its input is used, and a warning", async () => {
  const { inputSchema, warnings } = await read(
    `const twice = (value) => value * 2;
    export default async function run(input) {
      const { tags, unit = "kg", more: { deep } = {} } = input;
      switch (input.mode) { case "fast": if ("extra" in input) return 0; }
      let total = Number(input.amount) + twice(input.base) + (input.fee ?? 0);
      for (const line of input.lines) total += line.price * 2;
      if (input.loud) console.log(input.user.name.toUpperCase(), input["user"].nick?.trim());
      [1].map((input) => input.shadowed);
      input.cache = 1;
      return { total, unit, url: encodeURIComponent(input.query), tags: tags.map((tag) => tag.trim()), same: input.other };
    }`,
    "tool.js",
  );
  expect(inputSchema).toEqual({
    type: "object",
    properties: {
      tags: { type: "array", items: string },
      unit: { ...string, default: "kg" },
      more: { type: "object", properties: { deep: {} }, default: {} },
      mode: string,
      extra: {},
      amount: number,
      base: number,
      fee: number,
      lines: { type: "array", items: { type: "object", properties: { price: number }, required: ["price"] } },
      loud: boolean,
      user: { type: "object", properties: { name: string, nick: string }, required: ["name"] },
      query: string,
      other: {},
    },
    required: ["tags", "mode", "amount", "base", "lines", "user", "query", "other"],
  });
  expect(warnings[0]).toMatch(/tool\.js:2: the input schema is a guess/);
});

test.concurrent.each([
  ["tool.js", "export default async ({ size = 2 }) => size;"],
  ["tool.cjs", "module.exports = async function (input = {}) { const { size = 2 } = input; return 1; };"],
  ["tool.mjs", "export default async (input = { size: 1 }) => { const { size = 2 } = input; return 1; };"],
  [
    "tool.js",
    "/** @param {Object} input */ export default async (input) => { const { size = 2 } = input; return 1; };",
  ],
  ["tool.ts", "export default async ({ size = 2 }: any) => 1;"],
])("%s is a guess too", async (name, source) => {
  const { inputSchema, warnings } = await read(source, name);
  expect(inputSchema).toEqual({ type: "object", properties: { size: { ...number, default: 2 } } });
  expect(warnings[0]).toContain("a guess");
});
