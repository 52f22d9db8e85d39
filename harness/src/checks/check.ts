import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import type { Call, Severity } from "../report.js";
import { withoutValues } from "../text/cause.js";

export interface Violation {
  /** The same for every input that fails for the same reason. */
  cause: string;
  /** `error` only where the evidence is sure. */
  severity: Severity;
  message: string;
  expected?: string | undefined;
  actual?: string | undefined;
  steps?: Call[];
  /** Set when no tool or input is to blame. */
  ofServer?: boolean;
}

/** In order: before all else, before a tool's first call, after its first success, after a pass over its inputs, last. */
export type Stage = "start" | "untouched" | "reached" | "explored" | "end";

export type Findings = AsyncIterable<Violation & { input: Json }>;

export interface Check {
  id: string;
  /** Judges one call on valid input. The engine shrinks what it finds. */
  inspect?(exchange: Exchange): Violation | undefined;
  /** Makes calls of its own at each of `stages`, or on a saved finding's input alone. */
  experiment?(target: Target, saved?: Json): Findings;
  stages?: Stage[];
}

/** What a tool's source saw and reported under a check's id. */
export function faultIn({ outcome, input }: Exchange, id: string): Violation | undefined {
  const fault = outcome.faults?.find(({ check }) => check === id);
  return (
    fault && { cause: withoutValues(fault.message, input), severity: fault.severity ?? "error", message: fault.message }
  );
}
