import type { Benchmark, Figure } from "./benchmark.js";
import { unconfirmed } from "./compare/confirm.js";
import { releases } from "./compare/releases.js";
import { RUNS, withRelease } from "./compare/trials.js";
import type { PublishedServer } from "./published/servers.js";

function figureOf([old, now]: [PublishedServer, PublishedServer]): Figure {
  const { report, root } = withRelease(old, now, 1);
  const played = report.changes.filter((change) => change.old !== undefined);
  const found = [
    ...played.map(({ verdict, tool, message }) => `${verdict} \`${tool}\`: ${message.replaceAll("|", "\\|")}`),
    `${report.changes.length - played.length} in definitions.`,
    `${report.tools.filter(({ reason }) => !reason).length} of ${report.tools.length} tools compared.`,
    ...(report.inconclusive ? [`Inconclusive. ${report.inconclusive}`] : []),
  ];
  const doubtful = unconfirmed(report.changes, [old, now], root);
  return {
    measure: `${old.name} ${old.version} to ${now.version}`,
    ours: found.join(" "),
    peer: `direct calls confirm ${report.changes.length - doubtful.length} of ${report.changes.length}`,
    target: "all confirmed",
    met: doubtful.length === 0 && !report.inconclusive,
  };
}

export const benchmark: Benchmark = {
  name: "compare-releases",
  method: `Each published version of the reference memory and filesystem servers against the next, as \`npm:\` sides, sealed, on seed 1 with ${RUNS} inputs a tool. The MCP SDK's own client then plays each witness on fresh copies of both versions, and lists their tools to confirm a change of definition.`,
  run: async () => releases.map(figureOf),
};
