import { existsSync } from "node:fs";
import { join } from "node:path";
import { API } from "typescript/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { openFiles, readFiles } from "../src/index.js";
import { folderOf, open } from "./support.js";

const approve = () => true;

test("a tool is validated, gated, reused between calls, and ended on a time-out", async () => {
  const { count } = await open({
    "count.ts": `let total = 0;
      export default async function run({ by = 1 }: { by?: number }) { while (by < 0); return total += by; }`,
  });
  expect(await count.call({})).toMatchObject({ error: { code: "approval_required" } });
  expect(await count.call({ bye: 2 }, { approve })).toMatchObject({ error: { code: "invalid_input" } });
  expect(await count.review({})).toMatchObject({ input: { by: 1 } });
  expect(await count.call({ by: 2 }, { approve })).toEqual({ ok: true, output: 2 });
  expect(await count.invoke({})).toEqual({ kind: "returned", output: 3 });
  expect(await count.invoke({ by: -1 }, { timeoutMs: 100 })).toMatchObject({ kind: "timed-out" });
  expect(await count.invoke({})).toEqual({ kind: "returned", output: 1 });
});

test("declared errors are refusals, and output that belies its type is caught", async () => {
  const { odd } = await open({
    "odd.ts": `/** @readonly @error gone It is gone. */
      export default async function run({ how }: { how: string }): Promise<{ n: number }> {
        if (how === "date") return { n: new Date() as never };
        if (how === "text") return { n: "1" as never };
        throw Object.assign(new Error("No such thing."), { code: how });
      }`,
  });
  expect(await odd.invoke({ how: "gone" })).toEqual({ kind: "refused", code: "gone", message: "No such thing." });
  expect(await odd.invoke({ how: "other" })).toMatchObject({
    kind: "crashed",
    message: expect.stringContaining("odd.ts:5"),
  });
  expect(await odd.invoke({ how: "date" })).toMatchObject({
    faults: [{ check: "json-output", message: expect.stringMatching(/^odd\.ts:2: output\.n is a Date/) }],
  });
  expect(await odd.call({ how: "text" })).toMatchObject({ error: { code: "invalid_output" } });
});

test("an exported schema overrides inference, and a library's transforms still run", async () => {
  const { plain, both, parsed } = await open(
    {
      "plain.js": `export const schema = { properties: { n: { type: "integer" } } }; export default async (input) => 1;`,
      "both.ts": `export const schema = { output: { const: 1 } }; export default async (input: { a: string }) => 1;`,
      "parsed.ts": `import { z } from "zod"; export const schema = z.object({ text: z.string().trim() });
        export default async (input: z.infer<typeof schema>) => input.text;`,
    },
    { packages: true },
  );
  expect(plain.contract.inputSchema).toEqual({ type: "object", properties: { n: { type: "integer" } } });
  expect(both.contract).toMatchObject({ inputSchema: { required: ["a"] }, outputSchema: { const: 1 } });
  expect(await parsed.invoke({ text: " a " })).toEqual({ kind: "returned", output: "a" });
});

test("a folder starts the compiler once, runs no one-file tool, and leaves helpers out", async () => {
  const folder = folderOf(
    {
      "a.ts": `import { writeFileSync } from "node:fs"; import { one } from "./helper.js";
        writeFileSync(new URL("ran", import.meta.url), ""); export default async (input: {}) => one;`,
      "b.mjs": "export default async (input) => 1;",
      "module.ts": `import { defineTool } from "@toolpact/core"; import { z } from "zod";
        export const all = [defineTool({ name: "c", description: "C.", input: z.object({}), output: z.null(), run: () => null })];`,
      "helper.ts": "export const one = 1;",
      "_draft.ts": "",
      "a.test.ts": "",
    },
    { packages: true },
  );
  // Each start of the compiler ends with one close.
  const closes = vi.spyOn(API.prototype, "close", "get");
  const [{ contracts }] = await Promise.all([readFiles(folder), readFiles(join(folder, "b.mjs"))]);
  expect(contracts.map(({ name }) => name)).toEqual(["a", "b", "c"]);
  expect(closes).toHaveBeenCalledOnce();
  expect(existsSync(join(folder, "ran"))).toBe(false);
});

test("only what needs Deno asks for it, and the error says how to get it", async () => {
  vi.stubEnv("TOOLPACT_DENO", "/no/such/deno");
  onTestFinished(() => void vi.unstubAllEnvs());
  const run = "export default async (input: {}) => 1;";
  const needs = [
    'import "https://example.com/a.js";',
    'import "npm:a";',
    'import "jsr:@a/b";',
    "Deno.pid;",
    "globalThis.Deno;",
    "declare const Deno: any; Deno.pid;",
    'import "./_deno.ts";',
  ];
  const folder = folderOf({
    ...Object.fromEntries(needs.map((line, index) => [`d${index}.ts`, line + run])),
    "_deno.ts": "export const pid = Deno.pid;",
    "node.ts": `/* Deno.pid */ const Deno = { Deno: "npm:a" }; Deno.Deno; ${run}`,
  });
  const names = [...needs.map((_, index) => `d${index}.ts`), "node.ts"];
  const results = await Promise.all(
    names.map((name) => openFiles(join(folder, name)).then((opened) => opened.close(), String)),
  );
  expect(results).toEqual([
    ...needs.map(() => expect.stringMatching(/needs Deno.*npm install --global deno/)),
    undefined,
  ]);
});
