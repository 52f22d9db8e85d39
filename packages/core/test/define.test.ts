import { expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { reader, refunder } from "./support.js";

test("the contract is plain JSON, and a default is optional on the way in", () => {
  const { contract } = reader(() => ({}), {
    input: z.object({ limit: z.int().default(10) }),
    output: z.object({ total: z.number() }),
    errors: { not_found: "No such row." },
    examples: [{ input: { limit: 1 } }],
  });
  expect(contract).toStrictEqual(JSON.parse(JSON.stringify(contract)));
  expect(contract).toMatchObject({ effect: "read", errors: { not_found: "No such row." } });
  expect(contract.inputSchema.required).toBeUndefined();
  expect(contract.outputSchema?.required).toEqual(["total"]);
  expect(refunder({ idempotent: true }).tool.contract).toMatchObject({ effect: "write", idempotent: true });
});

test.each(["", "lookupOrder", "lookup-order", "_x", "a__b", "9lives", "x".repeat(65), undefined])(
  "refuses the name %j",
  (name) => expect(() => reader(() => 1, { name })).toThrow(/name must be snake_case/),
);

test.each([
  [{ input: z.object({ rows: z.array(z.object({ at: z.date() })) }) }, /input\.rows\[0\]\.at: Date/],
  [{ output: z.object({ id: z.bigint().nullable() }) }, /output\.id: BigInt/],
  [{ output: z.object({ properties: z.map(z.string(), z.int()) }) }, /output\.properties: Map/],
  [{ input: z.string() }, /input must be an object/],
  [{ input: z.union([z.string(), z.object({})]) }, /input must be an object/],
  [{ input: { type: "object" } }, /jsonSchema\(\)/],
  [{ description: " " }, /description must/],
  [{ examples: [{ input: { at: new Date(0) } }] }, /examples\[0\]\.input\.at is a Date/],
])("refuses a definition that can't reach a model: %#", (flaw, message) => {
  expect(() => reader(() => 1, flaw)).toThrow(message);
});

test("takes zod/mini, and any Standard Schema that gives JSON Schema", async () => {
  const convert = () => ({ type: "integer" });
  const validate = async (value) => (Number.isInteger(value) ? { value } : { issues: [{ message: "not whole" }] });
  const output = {
    "~standard": { version: 1, vendor: "own", validate, jsonSchema: { input: convert, output: convert } },
  };
  const tool = reader(({ n }) => n / 2, { input: mini.object({ n: mini.number() }), output });
  expect(tool.contract.outputSchema).toEqual({ type: "integer" });
  expect(await tool.call({ n: 4 })).toEqual({ ok: true, output: 2 });
  expect(await tool.call({ n: 3 })).toMatchObject({ error: { code: "invalid_output" } });
});

test("a union of objects gets the root type that MCP needs", () => {
  const input = z.union([z.object({ a: z.int() }), z.object({ b: z.int() })]);
  expect(reader(() => 1, { input }).contract.inputSchema.type).toBe("object");
});
