import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Json, Sandbox } from "@toolpact/core";
import { jsonOrText } from "./attempt.js";

export interface Received {
  url: URL;
  headers: IncomingHttpHeaders;
  /** Its JSON, or else its text. */
  body: unknown;
}

export interface Reply {
  status: number;
  /** Text is sent as it is, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** A reply is given in place of the work. A named fault strikes after the work is done, which is the harder case. */
export type Fault = Reply | "server-error" | "stall" | "drop" | "not-json";

export interface StandIn {
  url: string;
  /** Every request so far, refused or not. */
  requests: Received[];
  /** Each fault spoils one of the next requests, in order. */
  inject(...faults: Fault[]): void;
  close(): Promise<void>;
}

export interface ServiceSandbox<Written extends Json> extends Sandbox, StandIn {
  /** The variables that point the pack's default export, in any process, at this sandbox. */
  env: Record<string, string>;
  observe(): Promise<Written>;
}

const SPOILERS: Record<Exclude<Fault, Reply>, (response: ServerResponse) => void> = {
  "server-error": (response) => send(response, { status: 500 }),
  "not-json": (response) => send(response, { status: 200, body: "<html>Sign in to continue</html>" }),
  stall: () => {},
  drop: (response) => response.destroy(),
};

/** Starts a loopback server whose `handle` plays a service's part in each POST. */
export async function standIn(handle: (request: Received) => Reply | Promise<Reply>): Promise<StandIn> {
  const requests: Received[] = [];
  const faults: Fault[] = [];

  async function serve(message: IncomingMessage, response: ServerResponse): Promise<void> {
    if (message.method !== "POST") return send(response, { status: 405 });
    const body = jsonOrText(await text(message));
    const request = { url: new URL(url + message.url), headers: message.headers, body };
    requests.push(request);
    const fault = faults.shift();
    const reply = typeof fault === "object" ? fault : await handle(request);
    return typeof fault === "string" ? SPOILERS[fault](response) : send(response, reply);
  }

  const server = createServer((message, response) => serve(message, response).catch(() => response.destroy()));
  // A server that closed an idle connection just as it was reused would look like an injected fault.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    inject: (...next) => void faults.push(...next),
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

function send(response: ServerResponse, { status, body = "", headers }: Reply): void {
  const plain = typeof body === "string";
  response.writeHead(status, { "content-type": plain ? "text/plain" : "application/json", ...headers });
  response.end(plain ? body : JSON.stringify(body));
}
