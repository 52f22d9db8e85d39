import { createHash, randomBytes, randomUUID } from "node:crypto";
import { createRequestStateCodec, type RequestStateCodec, type ServerContext } from "@modelcontextprotocol/server";
import { isRecord } from "@toolpact/core";
import type { ApprovalStore } from "./options.js";

const MIN_KEY_BYTES = 32;

interface Ticket {
  id: string;
  /** A digest of the tool's name and its input. */
  call: string;
  expiresAt: number;
}

/** From revision 2026-07-28 the client carries a question's state, so it is signed, bound to one call, and spent once. */
export class Tickets {
  readonly #codec: RequestStateCodec<Ticket>;
  readonly #store: ApprovalStore;
  readonly #ttlMs: number;

  constructor(ttlMs: number, key: string | Buffer = randomBytes(MIN_KEY_BYTES), store = memoryStore(ttlMs)) {
    if (Buffer.byteLength(key) < MIN_KEY_BYTES) {
      throw new Error(`The approval key needs at least ${MIN_KEY_BYTES} bytes. Make one with: openssl rand -hex 32`);
    }
    this.#codec = createRequestStateCodec({ key, ttlSeconds: Math.ceil(ttlMs / 1000) });
    this.#store = store;
    this.#ttlMs = ttlMs;
  }

  issue(tool: string, input: unknown): Promise<string> {
    return this.#codec.mint({ id: randomUUID(), call: digest(tool, input), expiresAt: Date.now() + this.#ttlMs });
  }

  /** Spends a ticket. Returns why it is no good for this call, if it isn't. */
  async redeem(state: string, tool: string, input: unknown, context: ServerContext): Promise<string | undefined> {
    const ticket = await this.#codec.verify(state, context).catch(() => undefined);
    if (!ticket || ticket.expiresAt <= Date.now()) return "The approval has expired, or did not come from this server.";
    if (ticket.call !== digest(tool, input)) return "The approval was for another call.";
    return (await this.#store.spend(ticket.id, ticket.expiresAt)) === true
      ? undefined
      : "The approval was already used.";
  }
}

/** Keys are sorted, since a client may write them in another order when it repeats the call. */
function digest(tool: string, input: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return createHash("sha256")
    .update(JSON.stringify([tool, input], sorted))
    .digest("base64url");
}

function memoryStore(ttlMs: number): ApprovalStore {
  const startedAt = Date.now();
  const spent = new Set<string>();
  return {
    spend(id: string, expiresAt: number): boolean {
      // A ticket from before this process began may have been spent by the last one.
      if (spent.has(id) || expiresAt - ttlMs < startedAt) return false;
      spent.add(id);
      setTimeout(() => spent.delete(id), expiresAt - Date.now() + 1_000).unref();
      return true;
    },
  };
}
