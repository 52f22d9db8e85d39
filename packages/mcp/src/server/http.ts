import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { parseJson } from "../text.js";
import { type AccessOptions, accessCheck, inUrl, type Refusal } from "./access.js";
import { logEvent } from "./log.js";
import type { ServeOptions, Serving, Tools } from "./options.js";
import { Service } from "./service.js";
import { Sessions } from "./sessions.js";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** Longer than a load balancer's usual minute, or it would send requests down connections that we are closing. */
const KEEP_ALIVE_MS = 65_000;
/** How long slow clients get to read their last replies. */
const LAST_REPLIES_MS = 5_000;

export interface HttpOptions extends ServeOptions, AccessOptions {
  /** 0 takes any free port. */
  port: number;
}

export async function serveHttp(tools: Tools, options: HttpOptions): Promise<Serving & { url: string }> {
  const { port, host = "127.0.0.1" } = options;
  const refusalOf = accessCheck(host, options);
  const service = new Service(tools, { ...options, onEvent: options.onEvent ?? logEvent });
  const sessions = new Sessions(options.store);
  const mcp = createMcpHandler(({ era }) => service.createServer(era === "legacy" ? sessions.callerOf : undefined));
  let closing: Promise<void> | undefined;

  async function fetch(request: Request): Promise<Response> {
    const parsedBody = request.method === "POST" ? (parseJson(await request.text()) ?? null) : undefined;
    if (closing) return new Response("The server is shutting down.", { status: 503, headers: { "retry-after": "1" } });
    const response = await mcp.fetch(request, { parsedBody });
    await sessions.observe(request, parsedBody, response);
    return response;
  }

  const handle = toNodeHandler({ fetch }, { maxRequestBodySize: MAX_BODY_BYTES });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.on("close", () => closing && server.closeIdleConnections());
    const path = request.url?.replace(/\/?(\?.*)?$/, "");
    if (path === "/health") return sendJson(response, closing ? 503 : 200, { status: closing ? "closing" : "ok" });
    const refusal = refusalOf(request) ?? (path === "/mcp" ? undefined : ([404, "MCP is served at /mcp."] as Refusal));
    return refusal ? refuse(response, refusal) : handle(request, response);
  });
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cure =
      code === "EADDRINUSE" ? "the port is in use. Choose another" : `${code}. Check the address and the port`;
    throw new Error(`Can't listen on ${inUrl(host)}:${port}: ${cure}.`);
  });
  const closed = new Promise<void>((resolve) => server.on("close", resolve));

  async function shutDown(): Promise<void> {
    server.close();
    await service.drain();
    await mcp.close();
    setTimeout(() => server.closeAllConnections(), LAST_REPLIES_MS).unref();
    await closed;
  }

  return {
    url: `http://${inUrl(host)}:${(server.address() as AddressInfo).port}/mcp`,
    closed,
    close(): Promise<void> {
      closing ??= shutDown();
      return closing;
    },
  };
}

function refuse(response: ServerResponse, [status, message]: Refusal): void {
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  sendJson(response, status, { jsonrpc: "2.0", id: null, error: { code: -32000, message } });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
