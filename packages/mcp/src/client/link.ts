import { SdkError, SdkErrorCode } from "@modelcontextprotocol/client";
import type { Fault } from "@toolpact/core";
import { printable } from "../text.js";
import { refusalToOpen } from "./http.js";
import { type ServerAddress, Session } from "./session.js";
import { StdioTransport } from "./stdio.js";

/** How long a server that missed one reply gets to show that it is alive. */
const PULSE_MS = 1_000;
/** A server that would not start again is left alone this long. */
const RETRY_START_MS = 2_000;

/** Keeps a session open: a server that died or is stuck is started again before the next call. */
export class Link {
  readonly #address: ServerAddress;
  readonly #startTimeoutMs: number;
  /** On stdio the handshake goes first, since a probe for 2026-07-28 ends some servers and is ignored by others. */
  readonly #modes: ("legacy" | "auto")[];
  #session: Session | undefined;
  #busy: Promise<unknown> | undefined;
  #failure: { error: Error; until: number } | undefined;

  constructor(address: ServerAddress, startTimeoutMs: number) {
    this.#address = address;
    this.#startTimeoutMs = startTimeoutMs;
    this.#modes = "url" in address ? ["auto", "legacy"] : ["legacy", "auto"];
  }

  /** Rejects, with the reason, if the server won't start. */
  async session(): Promise<Session> {
    while (this.#busy) await this.#busy;
    if (this.#session && !this.#session.inbox.ended) return this.#session;
    if (this.#failure && Date.now() < this.#failure.until) throw this.#failure.error;
    return this.#occupy(this.#start());
  }

  /** After a missed reply: ends a process that answers nothing at all. */
  checkPulse(session: Session): void {
    if (this.#busy || "url" in this.#address) return;
    const pulse = session.request(session.stateless ? "server/discover" : "ping", {}, { timeoutMs: PULSE_MS });
    this.#occupy(
      pulse.then(async ({ kind }) => {
        if (kind !== "timed-out") return;
        session.inbox.end({ kind, message: "The server stopped answering, and was restarted." });
        await session.close();
      }),
    );
  }

  async close(): Promise<void> {
    this.#failure = { error: new Error("The connection to the server is closed."), until: Number.POSITIVE_INFINITY };
    await this.#session?.close();
  }

  #occupy<Value>(work: Promise<Value>): Promise<Value> {
    const free = (): void => {
      this.#busy = undefined;
    };
    this.#busy = work.then(free, free);
    return work;
  }

  async #start(): Promise<Session> {
    await this.#session?.close();
    let reason: string | undefined;
    for (const [attempt, mode] of this.#modes.entries()) {
      if (this.#failure?.until === Number.POSITIVE_INFINITY) throw this.#failure.error;
      const session = new Session(this.#address);
      this.#session = session;
      try {
        await session.open(mode, this.#startTimeoutMs);
        if (attempt > 0) this.#modes.reverse();
        return session;
      } catch (error) {
        const silent = error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
        const hopeless = silent || session.inbox.ended;
        reason ??= whyNot(session, silent ? `It did not answer within ${this.#startTimeoutMs / 1000} s.` : error);
        await session.close();
        if (hopeless) break;
      }
    }
    const error = new Error(reason);
    if (this.#failure?.until !== Number.POSITIVE_INFINITY)
      this.#failure = { error, until: Date.now() + RETRY_START_MS };
    throw error;
  }
}

function whyNot({ inbox, transport }: Session, error: unknown): string {
  const noise = inbox.drainFaults().map(({ message }: Fault) => message);
  if (inbox.ended && "message" in inbox.ended) return [...noise, inbox.ended.message].join("\n");
  if (!(transport instanceof StdioTransport)) return typeof error === "string" ? error : refusalToOpen(error);
  const stderr = printable(transport.stderr, 4_000);
  const reason =
    typeof error === "string" ? error : `The handshake failed: ${printable((error as Error).message, 1_000)}`;
  return [reason, ...noise, ...(stderr ? [`Its stderr ends:\n${stderr}`] : [])].join("\n");
}
