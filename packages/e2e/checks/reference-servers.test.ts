import { join } from "node:path";
import { expect, test } from "vitest";
import { installed } from "../src/installed.js";
import { scratch, toolpactBin } from "../test/support/cli.js";
import { runOffline } from "./support/offline.js";

async function failuresOf(server: string, seed: number) {
  const name = `@modelcontextprotocol/server-${server}`;
  const data = scratch({ "note.txt": "hello\n" });
  const command = [process.execPath, join(installed(`${name}@2025.11.25`), name, "dist/index.js"), data];
  const args = [toolpactBin, "test", "--allow-writes", "--json", "--seed", String(seed), "--", ...command];
  const { status, stdout, stderr } = await runOffline(process.execPath, args, {
    env: { MEMORY_FILE_PATH: join(data, "graph.jsonl") },
  });
  expect(status, stderr).toBe(1);
  const failures: Record<string, string[]> = {};
  for (const { name, findings } of JSON.parse(stdout).tools) {
    for (const { check, severity } of findings)
      if (severity === "error") failures[check] = [...(failures[check] ?? []), name].sort();
  }
  return failures;
}

test.each([1, 2])("the filesystem server's four broken tools are found, and no other (seed %i)", async (seed) => {
  expect(await failuresOf("filesystem", seed)).toEqual({
    "output-schema": ["directory_tree", "list_directory_with_sizes", "move_file", "read_media_file"],
  });
});

test.each([1, 2])("the memory server's readers fail once an entity exists (seed %i)", async (seed) => {
  // It also loses writes that overlap, but whether they do is up to the scheduler.
  const { "parallel-writes": _, ...failures } = await failuresOf("memory", seed);
  expect(failures).toEqual({ "output-schema": ["open_nodes", "read_graph", "search_nodes"] });
});
