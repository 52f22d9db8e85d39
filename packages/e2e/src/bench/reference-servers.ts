import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installed } from "../installed.js";
import { repositoryRoot } from "../test-data.js";
import type { Benchmark, Figure } from "./benchmark.js";
import { median } from "./timing.js";

const SEEDS = [1, 2, 3, 4, 5];
const FAILED = 1;

function secondsFor(server: string, seed: number): number {
  const data = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  writeFileSync(join(data, "note.txt"), "hello\n");
  const command = [
    join(repositoryRoot, "packages/cli/bin/toolpact.js"),
    "test",
    "--allow-writes",
    "--no-save",
    "--seed",
    String(seed),
  ];
  const offline = ["--map-root-user", "--net", process.execPath, ...command, "--", process.execPath, server, data];
  const cwd = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const started = performance.now();
  const { status, stderr } = spawnSync("unshare", offline, {
    cwd,
    env: { ...process.env, MEMORY_FILE_PATH: join(data, "graph.jsonl") },
  });
  const seconds = (performance.now() - started) / 1000;
  for (const folder of [data, cwd]) rmSync(folder, { recursive: true });
  if (status !== FAILED) throw new Error(`The run should have found faults. ${stderr}`);
  return seconds;
}

function measure(kind: string): Figure {
  const name = `@modelcontextprotocol/server-${kind}`;
  const server = join(installed(`${name}@2025.11.25`), name, "dist/index.js");
  const times = SEEDS.map((seed) => secondsFor(server, seed));
  return {
    measure: `A whole run on server-${kind}`,
    ours: `${median(times).toFixed(1)} s (at most ${Math.max(...times).toFixed(1)})`,
    peer: "none",
    target: "under 10 s",
    met: median(times) < 10,
  };
}

export const benchmark: Benchmark = {
  name: "reference-servers",
  method: `The wall time of \`toolpact test --allow-writes\` on two reference servers at 2025.11.25, with their start-up. The median of ${SEEDS.length} seeds.`,
  run: async () => ["filesystem", "memory"].map(measure),
};
