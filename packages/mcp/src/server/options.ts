import type { CallEvent, Tool, Toolset } from "@toolpact/core";

export type Tools = Iterable<Tool<unknown>> | Toolset;

/** What replicas must share, beside the approval key. */
export interface ApprovalStore {
  /** Returns true only the first time that any replica gives this id. It may be forgotten at `expiresAt`, in epoch ms. */
  spend(id: string, expiresAt: number): boolean | Promise<boolean>;
  /**
   * Hands a message to the listener of every replica, this one included. Clients older than 2026-07-28 send answers
   * and cancellations in requests of their own, which may reach another replica. Not needed with sticky sessions.
   */
  publish?(message: string): unknown;
  subscribe?(listener: (message: string) => void): unknown;
}

export interface ServeOptions {
  /** How the server introduces itself. Default: toolpact, and its version. */
  name?: string | undefined;
  version?: string | undefined;
  /** The names of actors that run without asking anyone. */
  automatic?: readonly string[] | undefined;
  /** Signs approvals. At least 32 bytes, and the same on every replica. Default: a random one. */
  approvalKey?: string | undefined;
  /** How long a person has to answer. Default: 10 minutes. */
  approvalTtlMs?: number | undefined;
  /** Default: this process's memory. */
  store?: ApprovalStore | undefined;
  /** How long one call may take. Default: each tool's own limit. */
  timeoutMs?: number | undefined;
  /** Replaces the JSON log on stderr. A toolset's own hook is not called. */
  onEvent?: ((event: CallEvent) => void) | undefined;
}

export interface Serving {
  /** Resolves when serving has ended, which on stdio is also when the client leaves. */
  closed: Promise<void>;
  /** Takes no more calls, withdraws open questions, and waits for the calls that are running. */
  close(): Promise<void>;
}
