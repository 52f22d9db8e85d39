import type { Json, Outcome } from "@toolpact/core";

export type Severity = "error" | "warning";

export interface Call {
  tool: string;
  input: Json;
  /** What this step's answer held that later steps use, such as a new id. A replay swaps in what it holds then. */
  gave?: Record<string, string | number>;
}

/** One cause of failure, shrunk. It survives `JSON.stringify`, and its secrets are masked. */
export interface Finding {
  check: string;
  severity: Severity;
  /** One line. */
  message: string;
  input: Json;
  /** For a sequence: every call in order, the failing one last. */
  steps?: Call[];
  expected?: string;
  actual?: string;
  /** Names the cause within its tool and check, and is the same on every seed. */
  id: string;
  /** Why the team lives with it. An accepted finding fails nothing. */
  accepted?: string;
}

export interface ToolReport {
  name: string;
  status: "passed" | "failed" | "skipped" | "inconclusive";
  /** Why it was skipped or inconclusive, and what to do. */
  reason?: string;
  calls: number;
  succeeded: number;
  outcomes: Partial<Record<Outcome["kind"], number>>;
  /** 0 to 1. */
  coverage: { input: number; output: number };
  /** The first of the targets that no input, or no output, reached. */
  missed: { input: string[]; output: string[] };
  findings: Finding[];
}

export interface Report {
  seed: number;
  tools: ToolReport[];
}

export type RunEvent =
  | { type: "run-started"; seed: number; tools: string[] }
  | { type: "called"; tool: string; outcome: Outcome["kind"] }
  | { type: "found"; tool: string; finding: Finding }
  | { type: "run-finished"; report: Report };
