// Serves the one tool: node server.js <library|sdk> [--http]
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio as serveSdkOnStdio } from "@modelcontextprotocol/server/stdio";
import { serveHttp, serveStdio } from "@toolpact/mcp";
import tool, { definition } from "./tool.js";

function bareServer(): McpServer {
  const { name, description, input, output, run } = definition;
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool(name, { description, inputSchema: input, outputSchema: output }, (order) => {
    const structuredContent = run(order);
    return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
  });
  return server;
}

const [kind, http] = process.argv.slice(2);
if (kind === "library") {
  if (http) console.error((await serveHttp([tool], { port: 0 })).url);
  else await serveStdio([tool]);
} else if (http) {
  const server = createServer(toNodeHandler(createMcpHandler(bareServer)));
  server.listen(0, "127.0.0.1", () => console.error(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`));
} else serveSdkOnStdio(bareServer);
