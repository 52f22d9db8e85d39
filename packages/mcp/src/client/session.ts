import { setTimeout as sleep } from "node:timers/promises";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Client,
  type ElicitResult,
  PROTOCOL_VERSION_META_KEY,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import type { Outcome } from "@toolpact/core";
import { IDENTITY } from "../identity.js";
import { type Asker, answerElicitation, DECLINE } from "./approval.js";
import { type Endpoint, failureOf, httpTransport } from "./http.js";
import { type Answer, Inbox, unusable } from "./inbox.js";
import type { Command } from "./process.js";
import { StdioTransport } from "./stdio.js";

/** A command that speaks MCP on stdio, or the URL of a Streamable HTTP endpoint. */
export type ServerAddress = Command | Endpoint;

export interface RequestOptions {
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  headers?: Record<string, string> | undefined;
  asker?: Asker;
}

const CAPABILITIES = { elicitation: { form: {} } };
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const GOODBYE_MS = 1_000;
const CANCELLED: Outcome = { kind: "refused", code: "cancelled", message: "The call was cancelled." };
const STREAM_ENDED = unusable("protocol", "The server ended its response without a reply.");

/** One connection. The SDK's client opens it and fields the server's requests; our own requests get raw replies. */
export class Session {
  readonly inbox = new Inbox();
  readonly transport: Transport;
  readonly #client = new Client(IDENTITY, { capabilities: CAPABILITIES });
  readonly #askers = new Map<Asker, NodeJS.Timeout>();
  #questionsOpen = 0;
  /** What each request carries in place of a handshake, from revision 2026-07-28 on. */
  #envelope: { _meta: Record<string, unknown> } | undefined;

  constructor(address: ServerAddress) {
    this.transport = "url" in address ? httpTransport(address, this.inbox) : new StdioTransport(address, this.inbox);
    this.#client.setRequestHandler("elicitation/create", ({ params }) => this.#elicit(params));
  }

  get stateless(): boolean {
    return this.#envelope !== undefined;
  }

  get offersTools(): boolean {
    return this.#client.getServerCapabilities()?.tools !== undefined;
  }

  async open(mode: "legacy" | "auto", timeout: number): Promise<void> {
    this.#client.setVersionNegotiation({ mode });
    await this.#client.connect(this.transport, { timeout });
    if (this.#client.getProtocolEra() !== "modern") return;
    this.#envelope = {
      _meta: {
        [PROTOCOL_VERSION_META_KEY]: this.#client.getNegotiatedProtocolVersion(),
        [CLIENT_INFO_META_KEY]: IDENTITY,
        [CLIENT_CAPABILITIES_META_KEY]: CAPABILITIES,
      },
    };
  }

  /** Never rejects. A request that times out or is aborted is cancelled at the server. */
  request(method: string, params: object, { timeoutMs, signal, headers, asker }: RequestOptions): Promise<Answer> {
    return new Promise((resolve) => {
      const { inbox, transport } = this;
      if (inbox.ended || signal?.aborted) return resolve(inbox.ended ?? CANCELLED);
      const stream = transport.hasPerRequestStream ? new AbortController() : undefined;
      const giveUp = (outcome: Outcome): void => {
        inbox.abandon(id, outcome);
        stream?.abort();
        if (stream && this.stateless) return;
        this.#client.notification({ method: "notifications/cancelled", params: { requestId: id } }).catch(() => {});
      };
      const cancel = (): void => giveUp(CANCELLED);
      const expire = (): void => {
        if (this.#questionsOpen === 0) giveUp({ kind: "timed-out", message: `No answer came within ${timeoutMs} ms.` });
      };
      const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
      signal?.addEventListener("abort", cancel);
      if (asker) this.#askers.set(asker, timer);
      const id = inbox.expect((answer) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        if (asker) this.#askers.delete(asker);
        resolve(answer);
      });
      const onRequestStreamEnd = (): unknown => inbox.abandon(id, STREAM_ENDED);
      transport
        .send(
          { jsonrpc: "2.0", id, method, params: { ...params, ...this.#envelope } },
          { headers, requestSignal: stream?.signal, onRequestStreamEnd },
        )
        .catch((error: unknown) => inbox.abandon(id, failureOf(error)));
    });
  }

  async close(): Promise<void> {
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport && !this.inbox.ended) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })]);
    }
    const closed = transport.close();
    this.inbox.end({ kind: "refused", code: "unavailable", message: "The connection to the server is closed." });
    await closed;
  }

  /** Before 2026-07-28 a question doesn't say which call it is about, so it needs all of them to share an approver. */
  async #elicit(params: unknown): Promise<ElicitResult> {
    const [asker, ...others] = this.#askers.keys();
    if (!asker || others.some(({ approve }) => approve !== asker.approve)) return DECLINE;
    this.#questionsOpen++;
    const answer = await answerElicitation(params, asker);
    this.#questionsOpen--;
    // The time that a person takes is not the server's.
    for (const timer of this.#askers.values()) timer.refresh();
    return answer;
  }
}
