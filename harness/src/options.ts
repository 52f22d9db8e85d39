import type { Json } from "@toolpact/core";
import type { Call, RunEvent, Severity } from "./report.js";

/** A finding as concrete calls, so that it replays whatever becomes of the generator. */
export interface SavedFinding {
  tool: string;
  check: string;
  id: string;
  input: Json;
  steps?: Call[];
}

/** Matches every finding that has all the given fields. */
export interface AcceptedFinding {
  tool?: string;
  check?: string;
  id?: string;
  reason: string;
}

export interface HarnessOptions {
  /** Inputs a tool. Default: 200. */
  runs?: number;
  /** Default: a random one, which the report gives. */
  seed?: number;
  /** Report on these tools alone. Other readers may still be called, to learn values. */
  only?: string[];
  /** Also call tools that are not marked read-only. Default: false. */
  allowWrites?: boolean;
  /** How long one call may take. */
  timeoutMs?: number;
  /** Calls a second, at most. Default: no limit. */
  rateLimit?: number;
  /** The largest answer, in estimated tokens. Default: 25,000. */
  maxOutputTokens?: number;
  /** Values that exist on the server, by field name or by `tool.field`. */
  knownValues?: Record<string, Json[]>;
  /** Overrides a check's severity, by its id. */
  severities?: Record<string, Severity | "off">;
  accepted?: AcceptedFinding[];
  /** Replayed before anything else. */
  saved?: SavedFinding[];
  /** Replay `saved`, and generate nothing. */
  replayOnly?: boolean;
  /** Test one of `count` disjoint shares of the tools. `index` starts at 1. */
  shard?: { index: number; count: number };
  /** Ends the run early, with a report of what was done. */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}
