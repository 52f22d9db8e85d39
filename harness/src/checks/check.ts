import type { Json, UpstreamExchange } from "@toolpact/core";
import type { Focus, Knowledge } from "../learn/knowledge.js";
import type { ToolModel } from "../model/tool.js";
import { withoutValues } from "../read/cause.js";
import type { Severity } from "../report.js";
import type { Exchange, Plan, Step } from "../scenario.js";

export interface Violation {
  /** The same for every input that fails for the same reason. */
  cause: string;
  /** `error` only for what the tool's author would mend. */
  severity: Severity;
  message: string;
  expected?: string | undefined;
  actual?: string | undefined;
  /** The row that differs, as the server wrote it. */
  row?: string | undefined;
  /** Set when no tool or input is to blame. */
  ofServer?: boolean;
  /** Set when the fault cost the server its process, or a call its answer. */
  harm?: "death" | "hang";
  /** Set when the input is a probe of the check's own, which shrinking would only blur. */
  isSmallest?: true;
  /** Those of the call that showed it. The engine fills this in. */
  requests?: readonly UpstreamExchange[] | undefined;
}

/** A violation, and the fewest exchanges that show it. The writes that made what they name are found for it. */
export type Shown = Violation & { evidence: Exchange[] };

/**
 * In order: before all else, before a tool's first call, after its first request in a server that wraps a web API, after
 * its first success, on tidy data (the server's own, and then rows written for the purpose), after a pass over its
 * inputs, last.
 */
export type Stage = "start" | "untouched" | "sending" | "reached" | "stocked" | "explored" | "end";

/** A check makes no call and keeps no state. It says which calls it would like, and judges those that were made. */
export interface Check {
  id: string;
  /** Judges the definition alone. */
  review?(tool: ToolModel): (Violation & { input: Json })[];
  /** Judges each call on valid input, whoever asked for it. */
  inspect?(exchange: Exchange, known: Knowledge): Violation | undefined;
  /** Whether `inspect` is given calls on invalid input too. */
  anyInput?: true;
  /** Plans to play at each of `stages`. `judge` is given the exchanges of one plan at a time. */
  propose?(focus: Focus, stage: Stage): Iterable<Plan<unknown>>;
  stages?: Stage[];
  /** Judges a plan, or a replay of evidence: that may lead with other tools' steps, and may lack its controls. */
  judge?(exchanges: readonly Exchange[], tool: ToolModel, known: Knowledge): Shown[];
  /** What a plan has shown something of, such as parameters, for the report. */
  covers?(exchanges: readonly Exchange[], tool: ToolModel, known: Knowledge): string[];
  /** Pads evidence with the calls that rule out chance. An error has to stand under these on a fresh session. */
  controls?(steps: Step[], tool: ToolModel, known: Knowledge): Step[];
  /** The same evidence about something else, for an effect that shows once and a subject that can't be reopened. */
  elsewhere?(steps: Step[], focus: Focus): Step[];
  /** What of its evidence may be made smaller. Default: the steps and their inputs. */
  shrinks?: "steps" | "nothing";
  /** Its evidence with less in the scripted replies, the boldest first. */
  smaller?(steps: Step[], known: Knowledge): Iterable<Step[]>;
  /** Whether it allows for the stand-in itself. Any other check is kept from blaming a tool for the stand-in's replies. */
  readsRequests?: true;
  /** How many fresh sessions its evidence may need, where it rests on a race. Default: 1. */
  tries?: number;
  /** Whether one error is all that it has to say of a tool. */
  once?: true;
}

/** What a tool's source saw and reported under a check's id. */
export function faultIn({ outcome, input }: Exchange, id: string): Violation | undefined {
  const fault = outcome.faults?.find(({ check }) => check === id);
  return (
    fault && {
      cause: fault.cause ?? withoutValues(fault.message, input),
      severity: fault.severity ?? "error",
      message: fault.message,
    }
  );
}
