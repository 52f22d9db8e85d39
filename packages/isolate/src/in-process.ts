import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Sandbox, Tool } from "@toolpact/core";
import type { Start } from "./protocol.js";
import { load } from "./worker/load.js";
import { describe } from "./worker/load-error.js";

/** Loads a module as a worker would, but here. */
export async function openInProcess(start: Omit<Start, "folder" | "memoryMb">): Promise<Sandbox> {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-module-"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  const held = await load({ ...start, folder }).catch((cause: unknown) => {
    removeFolder();
    throw new Error(`Can't load ${start.file}. ${describe(cause)}`, { cause });
  });
  return {
    ...held,
    // Without a `review` of its own, a tool is never asked about ahead of its call.
    tools: held.tools.map(
      (tool): Tool<unknown> => (tool.review ? (tool as Tool<unknown>) : { ...tool, review: async () => undefined }),
    ),
    async close() {
      await held.close?.();
      removeFolder();
    },
  };
}
