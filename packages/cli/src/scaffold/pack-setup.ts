import { join } from "node:path";
import { type Installed, isUnreleased } from "./own-packages.js";

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const entry = (file: string): object => ({ types: `./dist/${file}.d.ts`, default: `./dist/${file}.js` });

const manifest = (name: string, rest: object): string =>
  json({
    name,
    version: "0.0.0",
    description: "Agent tool: the text of a note.",
    type: "module",
    engines: { node: ">=20.19" },
    exports: {
      ".": entry("index"),
      "./sandbox": entry("sandbox"),
      "./contract.json": "./contract.json",
      "./package.json": "./package.json",
    },
    files: ["dist", "contract.json"],
    ...rest,
  });

export function workspaceSetup(packageName: string): Record<string, string> {
  return {
    "package.json": manifest(packageName, {
      license: "MIT",
      keywords: ["toolpact", "agent", "tool"],
      scripts: { build: "tsc", typecheck: "tsc --noEmit", test: "vitest run" },
      dependencies: { "@toolpact/core": "workspace:^", zod: "catalog:" },
      devDependencies: { "@toolpact/harness": "workspace:^" },
    }),
    "tsconfig.json": '{ "extends": "../../tsconfig.base.json" }\n',
    "test/contract.test.ts": `import { testPack } from "@toolpact/harness/vitest";
import { sandbox } from "../src/sandbox.js";

testPack(sandbox);
`,
    "test/meaning.test.ts": `import { expect, test } from "vitest";
import { sandbox } from "../src/sandbox.js";

test("an unknown id is not_found", async () => {
  const { tools } = await sandbox();
  expect(await tools[0]?.call({ id: "other" })).toMatchObject({ error: { code: "not_found" } });
});
`,
  };
}

/** Its tests use Node's own runner, so that they need nothing which this command didn't bring. */
export function standaloneSetup(packageName: string, installed: Installed[]): Record<string, string> {
  const ranges = (...names: string[]): object =>
    Object.fromEntries(installed.filter(({ name }) => names.includes(name)).map(({ name, range }) => [name, range]));
  // npm would run the scripts of all that a linked command depends on, so an unreleased one is called by its path.
  const local = installed.find((one) => one.name === "@toolpact/cli" && isUnreleased(one));
  const toolpact = local ? `node "${join(local.folder, "bin/toolpact.js")}"` : "toolpact";
  const compilerOptions = {
    target: "es2023",
    module: "nodenext",
    types: ["node"],
    rootDir: "src",
    outDir: "dist",
    declaration: true,
    strict: true,
    skipLibCheck: true,
  };
  return {
    "package.json": manifest(packageName, {
      scripts: { build: "tsc", test: `tsc && ${toolpact} test . && node --test` },
      dependencies: ranges("@toolpact/core", "zod"),
      devDependencies: ranges(...(local ? [] : ["@toolpact/cli"]), "@types/node", "typescript"),
    }),
    "tsconfig.json": json({ compilerOptions, include: ["src"] }),
    ".gitignore": "dist\nnode_modules\n",
    "test/meaning.test.js": `import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sandbox } from "../dist/sandbox.js";

test("contract.json is current: toolpact snapshot . > contract.json", async () => {
  const { tools } = await sandbox();
  const saved = JSON.parse(readFileSync(new URL("../contract.json", import.meta.url), "utf8"));
  assert.deepEqual(saved.tools, [tools[0].contract]);
});

test("an unknown id is not_found", async () => {
  const { tools } = await sandbox();
  assert.equal((await tools[0].call({ id: "other" })).error.code, "not_found");
});
`,
  };
}
