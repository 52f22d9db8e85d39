// Serves the collection on stdio, as an author would with the SDK: node server.js <broken|sound>
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { isRecord } from "@toolpact/core";
import { collection } from "./collection/index.js";

const specimens = collection(process.argv[2] === "broken", process.argv.slice(3));

serveStdio(() => {
  const server = new McpServer({ name: "faults", version: "1" });
  for (const { name, description, input, output, effect, run } of specimens) {
    const annotations = { readOnlyHint: !effect, idempotentHint: effect === "idempotent" };
    const definition = { description, inputSchema: input, annotations, ...(output && { outputSchema: output }) };
    server.registerTool(name, definition, async (given) => {
      const answer = await run(given);
      const text = typeof answer === "string" ? answer : JSON.stringify(answer);
      return { content: [{ type: "text", text }], ...(output && isRecord(answer) && { structuredContent: answer }) };
    });
  }
  return server;
});
