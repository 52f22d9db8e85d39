import { readdirSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import type { Benchmark, Figure } from "./benchmark.js";

const PLUMBING = ["benchmark", "main", "timing"];

function table(figures: Figure[]): string {
  const rows = figures.map(({ measure, ours, peer, target, met }) => [
    measure,
    ours,
    peer,
    target,
    met ? "met" : "**missed**",
  ]);
  return [["Measure", "toolpact", "Peer", "Target", "Result"], Array<string>(5).fill("---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

const names = readdirSync(new URL(".", import.meta.url))
  .flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? [])
  .filter((name) => !PLUMBING.includes(name))
  .sort();
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `Hardware: ${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory} GB, ${process.platform}, Node ${process.version}.`,
);
for (const name of wanted.length > 0 ? wanted : names) {
  const { benchmark }: { benchmark: Benchmark } = await import(`./${name}.js`);
  console.log(`\n## ${benchmark.name}\n\n${benchmark.method}\n\n${table(await benchmark.run())}`);
}
