import type { Report } from "@toolpact/harness";
import type { Benchmark, Figure } from "./benchmark.js";
import { labels } from "./wrappers/labels.js";
import { looselyDescribed, undescribed, type Wrapper, wellDescribed } from "./wrappers/servers.js";
import { tested } from "./wrappers/trial.js";

interface Trial {
  wrapper: Wrapper;
  report: Report;
}

const tryAll = (wrappers: Wrapper[]): Trial[] => wrappers.map((wrapper) => ({ wrapper, report: tested(wrapper) }));

function reach(subject: string, trials: Trial[]): Figure {
  const tools = trials.flatMap(({ report }) => report.tools);
  const reached = tools.filter(({ succeeded }) => succeeded > 0).length;
  return {
    measure: `${subject}: tools that succeed`,
    ours: `${reached} of ${tools.length}`,
    peer: "none",
    target: "80%",
    met: reached >= 0.8 * tools.length,
  };
}

function precision(subject: string, trials: Trial[]): Figure {
  const errors = new Set(
    trials.flatMap(({ wrapper, report }) =>
      report.tools
        .flatMap(({ findings }) => findings)
        .flatMap(({ severity, check, id }) => (severity === "error" ? `${wrapper.name} ${check} ${id}` : [])),
    ),
  );
  const count = (verdict: string): number => [...errors].filter((error) => labels[error]?.[0] === verdict).length;
  const unjudged = [...errors].filter((error) => !(error in labels));
  return {
    measure: `${subject}: errors that the author would mend`,
    ours: [
      `${count("real")} of ${errors.size}`,
      count("description") > 0 && `The description is wrong in ${count("description")}`,
      unjudged.length > 0 && `Not yet judged: ${unjudged.join(", ")}`,
    ]
      .filter(Boolean)
      .join(". "),
    peer: "none",
    target: "90%",
    met: count("real") >= 0.9 * errors.size,
  };
}

export const benchmark: Benchmark = {
  name: "wrappers",
  method:
    "Published servers that wrap a web API, each with a made-up token and the default time, on seed 1, in a network where " +
    "only the stand-in can answer. One cause counts once a server. The errors are model-labelled, from each server's " +
    "source and what is published of its service, with no call to one.",
  async run() {
    const [well, loosely, bare] = [tryAll(wellDescribed), tryAll(looselyDescribed), tryAll(undescribed)];
    const older = `${loosely.length} with an older description`;
    return [
      ...well.map((trial) => reach(`\`${trial.wrapper.spec}\``, [trial])),
      precision("Those three, with their services' own descriptions", well),
      reach(older, loosely),
      precision(older, loosely),
      precision(`${bare.length} with no description`, bare),
    ];
  },
};
