import type { Check } from "../checks/check.js";
import { checks } from "../checks/index.js";
import { inspect, judge } from "../checks/judging.js";
import type { ToolModel } from "../model/tool.js";
import { wasStoodIn } from "../read/served.js";
import type { Exchange, Step } from "../scenario.js";
import { likeliest } from "../triage/hypotheses.js";
import { triage } from "../triage/triage.js";
import type { Suspect } from "../triage/trial.js";
import type { Run } from "./run.js";

const UNSETTLED = "Time ran out before a failure could be confirmed. Raise --max-time.";

/** What the checks make of one call. */
export function suspectsIn(run: Run, exchange: Exchange): Suspect[] {
  return checks.flatMap((check) => {
    const violation = inspect(check, exchange, run.known);
    // The check that sent an invalid write answers for what follows from it.
    if (!violation || (run.tainted && exchange.valid && !violation.harm)) return [];
    const tool = violation.ofServer ? run.known.tools.find((one) => run.tallyOf(one).reported) : exchange.tool;
    return tool ? [{ check, tool, violation, evidence: [exchange], compared: false }] : [];
  });
}

/** What a check makes of the plan that it asked for, errors first. */
export function suspectsOfPlan(run: Run, check: Check, tool: ToolModel, exchanges: Exchange[]): Suspect[] {
  const made = exchanges.filter((one) => !one.withheld);
  if (!made.some(wasStoodIn)) run.tallyOf(tool).cover(check.id, check.covers?.(made, tool, run.known) ?? []);
  return judge(check, made, tool, run.known)
    .sort((a, b) => a.severity.localeCompare(b.severity))
    .map(({ evidence, ...violation }) => ({ check, tool, violation, evidence, compared: true }));
}

/**
 * Looks into a suspect, if it is new. Where sessions share nothing, that goes on beside the exploring, and changes none
 * of it. What hangs or kills the server is waited for, since the next calls have to keep clear of it. So is anything once
 * time is short, since what isn't confirmed is lost.
 */
export async function inquire(run: Run, suspect: Suspect): Promise<void> {
  const { check, tool, violation, evidence } = suspect;
  const { findings, secrets } = run;
  const tally = run.tallyOf(tool);
  const first = evidence[0] as Exchange;
  // A death may be the doing of a tool under test, whichever call met it.
  if (run.recorder || !(tally.reported || violation.harm === "death") || !findings.admit(tool, check, violation)) {
    if (violation.harm === "hang" || killed(first)) tally.avoid(first.input, killed(first));
    return;
  }

  for (const exchange of evidence) secrets.learn(exchange);
  const inputs = evidence.map((exchange) => exchange.input);
  const steps = likeliest(run, suspect, secrets.mask(inputs) !== inputs);
  run.inquiries = run.inquiries.then(() => settle(run, suspect, steps));
  // Its failure comes out where the run waits for it.
  run.inquiries.catch(() => {});
  if (violation.harm || !run.lab.forgets || run.isLate) await run.inquiries;
}

const killed = ({ outcome }: Exchange): boolean => outcome.kind === "crashed" && outcome.died === true;

async function settle(run: Run, suspect: Suspect, steps: Step[]): Promise<void> {
  const { check, tool, violation, evidence } = suspect;
  const { findings } = run;
  const tally = run.tallyOf(tool);
  const { input } = evidence[0] as Exchange;
  const wasKilled = killed(evidence[0] as Exchange);
  if (run.options.signal?.aborted) return;
  if (findings.isConfirmed(tool, check, violation)) return violation.harm && tally.avoid(input, wasKilled);
  // A wrapper's tools share a client, and so its faults, and keep nothing of their own.
  const isEcho =
    !violation.harm && run.known.of(tool).traffic.isStoodIn && findings.isConfirmedAnywhere(check, violation);
  const verdict = await triage(run, suspect, { recent: run.recent, steps, isEcho, isLate: run.isLate });
  const isSure = verdict?.confirmed === "fresh" || verdict?.confirmed === "in-place";
  if (run.caller.rules.signal?.aborted && !isSure && violation.severity === "error") {
    tally.doubt = UNSETTLED;
    return;
  }
  if (violation.harm === "hang" && verdict?.confirmed === "no") tally.hangs = false;
  if (!verdict) return;
  const culprit = run.tallyOf(verdict.tool);
  if (culprit.reported) findings.record(check, verdict);
  const last = verdict.steps.at(-1);
  if (!violation.harm || !last) return;
  // A tool that ends the process after it has answered would spoil every other tool's calls.
  if (violation.harm === "death" && (verdict.tool !== tool || !wasKilled))
    culprit.stopped = "Its calls end the server.";
  else for (const costly of [input, last.input]) culprit.avoid(costly, wasKilled);
}
