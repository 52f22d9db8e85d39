import { readdirSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../test-data.js";
import type { Benchmark, Figure } from "./benchmark.js";
import { shows } from "./compare/shows.js";
import { packWithItself, RUNS, testRun, withFault, withItself } from "./compare/trials.js";
import { faults } from "./published/faults.js";
import { freshServers } from "./published/fresh.js";
import { referenceFilesystem, serverNamed, servers } from "./published/servers.js";
import { median } from "./timing.js";

const SEEDS = [1, 2, 3, 4, 5];
/** The reference memory server is among the published ones. */
const SERVERS = [...servers, ...freshServers, referenceFilesystem];
const PACKS = readdirSync(join(repositoryRoot, "tools"));
const TIMED_WITHOUT_FLAGS = ["memory-1", "sqlite-1", "memory-libsql-4"];

function falseChanges(): Figure[] {
  const reports = SEEDS.flatMap((seed) => [
    ...SERVERS.map((server) => withItself(server, seed).report),
    ...PACKS.map((pack) => packWithItself(pack, seed).report),
  ]);
  const none = (measure: string, { length }: unknown[]): Figure => ({
    measure,
    ours: `${length} of ${reports.length}`,
    peer: "none",
    target: "0",
    met: length === 0,
  });
  return [
    none(
      "Runs of a version against itself that show a change",
      reports.filter(({ changes }) => changes.length > 0),
    ),
    none(
      "Those that are inconclusive",
      reports.filter(({ inconclusive }) => inconclusive),
    ),
  ];
}

function time(measure: string, ratios: number[]): Figure {
  const worst = Math.max(...ratios);
  return {
    measure,
    ours: `median ${median(ratios).toFixed(1)} times, worst ${worst.toFixed(1)}`,
    peer: "`toolpact test` on the untouched server",
    target: "at most 3 times",
    met: worst <= 3,
  };
}

function plantedFaults(): Figure[] {
  const names = [...new Set(faults.map(({ server }) => server))];
  const testSeconds = new Map(names.map((name) => [name, testRun(serverNamed(name), 1).seconds]));
  const runs = faults.map((fault) => ({ fault, ...withFault(fault, 1) }));
  const missed = runs.filter(({ fault, report }) => !shows(report, fault)).map(({ fault }) => fault.id);
  const shown = runs.length - missed.length;
  return [
    {
      measure: "Planted faults that show",
      ours: `${shown} of ${runs.length}${missed.length > 0 ? ` (missed: ${missed.join(", ")})` : ""}`,
      peer: "none",
      target: "95%",
      met: shown >= 0.95 * runs.length,
    },
    time(
      "Time for one of them",
      runs.map(({ fault, seconds }) => seconds / (testSeconds.get(fault.server) ?? 1)),
    ),
    time(
      `The same without \`--runs\`, for ${TIMED_WITHOUT_FLAGS.length} of them`,
      faults
        .filter(({ id }) => TIMED_WITHOUT_FLAGS.includes(id))
        .map((fault) => withFault(fault, 1, []).seconds / testRun(serverNamed(fault.server), 1, []).seconds),
    ),
  ];
}

export const benchmark: Benchmark = {
  name: "compare",
  method: `\`toolpact compare\` and \`toolpact test\` with ${RUNS} inputs a tool, sealed. Our ${PACKS.length} packs and ${SERVERS.length} published servers, the two reference servers among them, are each compared with themselves on ${SEEDS.length} seeds. Then each of the faults of \`relations\` is compared with the untouched server on seed 1, and counts if a witness calls the faulty tool.`,
  run: async () => [...falseChanges(), ...plantedFaults()],
};
