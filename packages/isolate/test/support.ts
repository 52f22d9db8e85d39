import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type ModuleOptions, openModule } from "../src/index.js";

export const IMPORTS =
  'import { createToolset, defineActor, defineTool } from "@toolpact/core"; import { z } from "zod";';

/** The source of a read tool that takes and returns anything. */
export const tool = (name: string, run: string, extra = "") =>
  `defineTool({ name: "${name}", description: "For tests.", input: z.looseObject({}), output: z.any(), ${extra} run: ${run} })`;

/** Writes the files, and returns the path of the first. */
export function write(files: Record<string, string>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(folder, "node_modules"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}

export async function open(files: string | Record<string, string>, options?: ModuleOptions) {
  const opened = await openModule(write(typeof files === "string" ? { "tools.mjs": IMPORTS + files } : files), options);
  onTestFinished(() => opened.close());
  return { ...opened, by: Object.fromEntries(opened.tools.map((one) => [one.contract.name, one])) };
}
