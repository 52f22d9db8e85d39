import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { afterAll, onTestFinished } from "vitest";
import { openFiles, readFiles } from "../src/index.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-test-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A temporary folder holding `files`. With `packages`, it can import core and zod. */
export function folderOf(files: Record<string, string>, { packages = false } = {}) {
  const folder = mkdtempSync(join(root, "case-"));
  if (packages) symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(folder, "node_modules"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

let gathering: Promise<void> | undefined;

/** Concurrent tests wait for each other here, and so share one start of the compiler. */
export async function read(source: string, name = "tool.ts") {
  gathering ??= setTimeout(20).then(() => {
    gathering = undefined;
  });
  await gathering;
  const { contracts, warnings } = await readFiles(join(folderOf({ [name]: source }), name));
  return { ...contracts[0], warnings };
}

export async function open(files: Record<string, string>, options?: { packages: boolean }) {
  const opened = await openFiles(folderOf(files, options));
  onTestFinished(() => opened.close());
  return Object.fromEntries(opened.tools.map((tool) => [tool.contract.name, tool]));
}

export const closed = (properties: object, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});
export const [string, number, boolean] = [{ type: "string" }, { type: "number" }, { type: "boolean" }];
