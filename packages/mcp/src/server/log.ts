import type { CallEvent } from "@toolpact/core";

/** One line of JSON for each decision and each finished call. Inputs and outputs stay out: they are the customers'. */
export function logEvent(event: CallEvent): void {
  const { id, tool } = event;
  if (event.type === "decided") write({ event: "decision", id, tool, decision: event.decision, reason: event.reason });
  if (event.type !== "call-finished") return;
  const { result, durationMs, cause } = event;
  const outcome = result.ok ? "ok" : result.error.code;
  write({ event: "call", id, tool, outcome, durationMs: Math.round(durationMs * 10) / 10, cause });
}

/** A desktop client keeps stderr in a file for good, and has its own record of the calls that went well. */
export function logNotable(event: CallEvent): void {
  if (event.type !== "call-finished" || event.cause) logEvent(event);
}

function write(fields: object): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), ...fields })}\n`);
}
