import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { repositoryRoot } from "../test-data.js";
import type { Benchmark } from "./benchmark.js";
import { timeInTurns } from "./timing.js";

export const benchmark: Benchmark = {
  name: "start-up",
  method: 'The wall time of a whole process, beside `node -e ""`. The median of 41 runs, taken in turns.',
  async run() {
    const { ours, peer } = await timeInTurns(41, {
      ours: () => execFileSync(process.execPath, [join(repositoryRoot, "packages/cli/bin/toolpact.js"), "--help"]),
      peer: () => execFileSync(process.execPath, ["-e", ""]),
    });
    return [
      {
        measure: "`toolpact --help`",
        ours: `${ours.toFixed(0)} ms (${(ours / peer).toFixed(1)} times)`,
        peer: `bare node: ${peer.toFixed(0)} ms`,
        target: "at most 2 times",
        met: ours <= 2 * peer,
      },
    ];
  },
};
