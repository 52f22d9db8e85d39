// The peer, which registers the tool directly on the SDK: node server.js [--http]
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { definition } from "./tool.js";

function bareServer(): McpServer {
  const { name, description, input, output, run } = definition;
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool(name, { description, inputSchema: input, outputSchema: output }, (order) => {
    const structuredContent = run(order);
    return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
  });
  return server;
}

if (process.argv.includes("--http")) {
  const server = createServer(toNodeHandler(createMcpHandler(bareServer)));
  server.listen(0, "127.0.0.1", () => console.error(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`));
} else serveStdio(bareServer);
