import { diffContracts } from "@toolpact/compat";
import type { Contract } from "@toolpact/core";
import type { Benchmark } from "./benchmark.js";
import { mutated, toolWith } from "./diff/mutations.js";
import { corpus } from "./generator/corpus.js";
import { timeInTurns } from "./timing.js";

const ROUNDS = 5;

/** The real tools, `copies` times over, and the same with one change in each. */
function versions(copies: number, varied = false): [Contract[], Contract[]] {
  const schemas = Array.from({ length: copies }, () => corpus("tools"));
  const pairs = schemas.flatMap((tools, copy) =>
    tools.map(({ id, schema }, index) => {
      const choice = varied ? 7 * index + 13 * copy : 7 * index;
      return [schema, mutated(schema, choice, choice + index)].map((inputSchema) =>
        toolWith({ inputSchema }, `${id}${copy}`),
      );
    }),
  );
  return [pairs.flatMap((pair) => pair[0] ?? []), pairs.flatMap((pair) => pair[1] ?? [])];
}

function job(copies: number): () => unknown {
  const fresh = Array.from({ length: ROUNDS }, () => versions(copies));
  return () => diffContracts(...(fresh.pop() as [Contract[], Contract[]]));
}

export const benchmark: Benchmark = {
  name: "diff",
  method: `The 434 real tools, each with one change to its input schema, once and ten times over. Times are medians of ${ROUNDS} rounds on fresh copies.`,
  async run() {
    const { few, many } = await timeInTurns(ROUNDS, { few: job(1), many: job(10) });
    const [before, after] = versions(10, true);
    const { changes } = diffContracts(before, after);
    const unknown = new Set(changes.filter(({ verdict }) => verdict === "unknown").map(({ tool }) => tool)).size;
    return [
      {
        measure: "Time for 4,340 changed tools",
        ours: `${many.toFixed(0)} ms (${(many / few).toFixed(1)} times)`,
        peer: `434 tools: ${few.toFixed(0)} ms`,
        target: "linear: under 12 times",
        met: many < 12 * few,
      },
      {
        measure: "Changes that end in `unknown`",
        ours: `${unknown} of ${before.length}`,
        peer: "none",
        target: "under 2%",
        met: unknown < 0.02 * before.length,
      },
    ];
  },
};
