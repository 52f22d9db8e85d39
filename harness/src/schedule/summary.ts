import { isMadeUp } from "../read/requests.js";
import { failureBehind, hollowBlockIn } from "../read/served.js";
import type { ToolReport } from "../report.js";
import type { Exchange } from "../scenario.js";
import type { Run } from "./run.js";
import type { Tally } from "./tally.js";

const MISSED_SHOWN = 20;
/** A pass needs at least one success for this many calls that met trouble. */
const TROUBLES_A_SUCCESS = 3;
const ADVICE = {
  unauthorized: "Authentication failed. Check the server's credentials.",
  "rate-limited": "The server's rate limit refused them. Set --rate-limit below it.",
  unreachable: "The server could not be reached.",
  failing: "The server, or a service behind it, is failing.",
};

export function untested(
  name: string,
  status: ToolReport["status"],
  reason: string,
  hasOutputSchema: boolean,
): ToolReport {
  const coverage = { input: 0, output: hasOutputSchema ? 0 : null };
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

export function summarise(run: Run, tally: Tally): ToolReport {
  const { tool, calls, succeeded, outcomes, coverage } = tally;
  const findings = run.findings.of(tool);
  const errors = findings.filter(({ severity }) => severity === "error");
  const hasFailed = errors.some(({ accepted }) => accepted === undefined);
  const doubt = hasFailed
    ? undefined
    : (whyUnfinished(run, tally) ?? (errors.length === 0 ? whyUnproven(run, tally) : undefined));
  const isCut = tally.cut.size > 0 && !run.options.signal?.aborted && !run.stopped;
  return {
    name: tool.name,
    status: hasFailed ? "failed" : doubt ? "inconclusive" : "passed",
    ...(doubt && { reason: run.findings.oneLine(doubt, 500) }),
    ...(isCut && { cut: [...tally.cut] }),
    calls,
    succeeded,
    outcomes,
    coverage: { input: coverage.input.ratio(), output: coverage.output?.ratio() ?? null },
    missed: {
      input: coverage.input.missed().slice(0, MISSED_SHOWN),
      output: coverage.output?.missed().slice(0, MISSED_SHOWN) ?? [],
    },
    ...(tally.checked.size > 0 && {
      checked: Object.fromEntries([...tally.checked].map(([check, subjects]) => [check, [...subjects]])),
    }),
    findings,
  };
}

const whyUnfinished = ({ options, stopped }: Run, { doubt }: Tally): string | undefined =>
  options.signal?.aborted ? "The run was interrupted before its end." : (stopped ?? doubt);

function adviceOn({ requests }: Exchange): string {
  const last = requests.findLast(isMadeUp);
  return last?.operation
    ? `It can't read a made-up reply, and the description doesn't say what ${last.operation} answers. Add that, or pass a recording with --api.`
    : `It can't read the success that the stand-in made up for ${last && new URL(last.request.url).host}. Pass that service's OpenAPI description, or a recording, with --api FILE.`;
}

/** A pass means that something was shown. */
function whyUnproven(
  run: Run,
  { explored, stopped, lastRefusal, lastTrouble, calls, cut, experience }: Tally,
): string | undefined {
  const said = (text: string | undefined): string =>
    text ? ` The last answer was: ${run.findings.oneLine(text, 200)}` : "";
  if (run.options.replayOnly) return calls > 0 ? undefined : "Time ran out before it was called. Raise --max-time.";
  const { troubled, worked } = explored;
  const { stumble, refused, calls: senders } = experience.traffic;
  if (stumble && !senders.some((one) => one.worked))
    return `${adviceOn(stumble)}${said(stumble.admits ?? (stumble.text || hollowBlockIn(stumble)))}`;
  if (lastTrouble?.trouble && troubled > TROUBLES_A_SUCCESS * worked && 2 * troubled > explored.calls) {
    const answer = lastTrouble.admits ?? lastTrouble.text;
    return `${worked > 0 ? "Nearly all" : "All"} its calls failed. ${ADVICE[lastTrouble.trouble]}${said(answer)}`;
  }
  if (worked > 0) return undefined;
  if (stopped) return stopped;
  const breach = refused && senders.length === 0 && failureBehind(refused)?.problems[0];
  if (breach)
    return `The API's description refused each of its calls, the first because ${breach.message}. If the service takes that, mend the description. Otherwise give values that fit under "knownValues" in the config file.`;
  if (cut.size > 0) return `Time ran out before a call succeeded. Raise --max-time.${said(lastRefusal)}`;
  return `No call succeeded. Give values that exist under "knownValues" in the config file.${said(lastRefusal)}`;
}
