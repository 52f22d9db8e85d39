import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { openFiles, readFiles } from "../src/index.js";

/** A temporary folder holding `files`. With `packages`, it can import core and zod. */
export function folderOf(files: Record<string, string>, { packages = false } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (packages) symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(folder, "node_modules"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export async function read(source: string, name = "tool.ts") {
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
