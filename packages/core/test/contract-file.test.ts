import { expect, test } from "vitest";
import { formatContractFile, fromListing, parseContractFile, toListing } from "../src/index.js";
import { refunder } from "./support.js";

const { contract } = refunder({
  idempotent: true,
  errors: { late: "Too late." },
  examples: [{ input: { cents: 1 } }],
}).tool;

test("a contract survives a file and an MCP listing", () => {
  expect(parseContractFile(JSON.parse(formatContractFile([contract])))).toEqual([contract]);
  expect(fromListing(toListing(contract))).toMatchObject(contract);
});

test("a format 1 file opens whole", () => {
  const tool = {
    name: "ping",
    description: "Pings.",
    effect: "read",
    inputSchema: { type: "object" },
    errors: { down: "Down." },
  };
  expect(parseContractFile({ format: 1, tools: [tool] })).toEqual([tool]);
});

test("a saved tools/list opens in each of its wrappings, and an unmarked tool is a write", () => {
  const tools = [
    { name: "a", inputSchema: {}, annotations: { readOnlyHint: true } },
    { name: "b", inputSchema: {} },
  ];
  for (const saved of [tools, { tools }, { jsonrpc: "2.0", id: 1, result: { tools } }]) {
    expect(parseContractFile(saved).map(({ effect }) => effect)).toEqual(["read", "write"]);
  }
});

test("a malformed foreign definition is kept as it was listed", () => {
  const definition = {
    name: 7,
    description: null,
    inputSchema: "none",
    title: "Seven",
    annotations: { readOnlyHint: "yes" },
  };
  expect(fromListing(definition).effect).toBe("write");
  expect(toListing(fromListing(definition))).toEqual(definition);
});

test.each([
  [{ format: 2, tools: [] }, /Upgrade toolpact/],
  [{}, /no "tools" list/],
  [null, /no "tools" list/],
  [{ format: 1, tools: [{ name: "a", effect: "reads" }] }, /tools\[0\]\.effect must be/],
  [JSON.parse(`${"[".repeat(600)}${"]".repeat(600)}`), /nested more than/],
])("refuses a file with the cause: %#", (saved, message) => {
  expect(() => parseContractFile(saved)).toThrow(message);
});
