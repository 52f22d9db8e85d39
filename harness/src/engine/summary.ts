import type { ToolReport } from "../report.js";
import { oneLine } from "./findings.js";
import type { Target } from "./target.js";

const MISSED_SHOWN = 20;

export function untested(name: string, status: ToolReport["status"], reason: string): ToolReport {
  const coverage = { input: 0, output: 0 };
  return {
    name,
    status,
    reason,
    calls: 0,
    succeeded: 0,
    outcomes: {},
    coverage,
    missed: { input: [], output: [] },
    findings: [],
  };
}

export function summarise(target: Target): ToolReport {
  const { name, calls, succeeded, outcomes, coverage, run } = target;
  const findings = [...target.findings.values()];
  const errors = findings.filter(({ severity }) => severity === "error");
  const doubt = errors.length === 0 ? doubtAbout(target) : undefined;
  const status = errors.some(({ accepted }) => accepted === undefined) ? "failed" : doubt ? "inconclusive" : "passed";
  return {
    name,
    status,
    ...(doubt && { reason: oneLine(run, doubt, 500) }),
    calls,
    succeeded,
    outcomes,
    // With no output schema there is nothing to miss, once there has been an answer.
    coverage: { input: coverage.input.ratio(), output: coverage.output?.ratio() ?? Math.min(succeeded, 1) },
    missed: {
      input: coverage.input.missed().slice(0, MISSED_SHOWN),
      output: coverage.output?.missed().slice(0, MISSED_SHOWN) ?? [],
    },
    findings,
  };
}

function doubtAbout({ run, calls, succeeded, stopped, lastRefusal, pace, unreplayed }: Target): string | undefined {
  if (run.options.replayOnly && unreplayed) return `The finding could not be replayed. ${unreplayed}`;
  if (run.options.signal?.aborted && succeeded === 0) return "The run was ended before this tool succeeded.";
  if (stopped && (succeeded === 0 || pace.outages > 0)) return stopped;
  if (succeeded > 0 || (run.options.replayOnly && calls > 0)) return undefined;
  const answer = lastRefusal ? ` The last answer was: ${oneLine(run, lastRefusal, 200)}` : "";
  return `No call succeeded. Give values that exist under "knownValues" in the config file.${answer}`;
}
