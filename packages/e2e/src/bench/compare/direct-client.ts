// A script: lists a server's tools and makes some calls, with the SDK's client and nothing of ours.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export interface Call {
  tool: string;
  input: unknown;
  /** Whether it is sent without waiting for the call before it. */
  beside?: boolean | undefined;
}

export interface Heard {
  /** Each tool's definition, as listed. */
  tools: Record<string, unknown>[];
  answers: { failed: boolean; said: unknown }[];
}

const { args, calls }: { args: string[]; calls: Call[] } = JSON.parse(process.argv[2] ?? "");
const client = new Client({ name: "direct", version: "1.0.0" });
const env = process.env as Record<string, string>;
await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
// The client's own listing refuses a malformed definition, and that too is a difference to be seen.
const asItIs = { "~standard": { version: 1, vendor: "direct", validate: (value: unknown) => ({ value }) } } as const;
const { tools } = (await client.request({ method: "tools/list" }, asItIs)) as Pick<Heard, "tools">;
await client.listTools().catch(() => {});

const answers: Promise<Heard["answers"][number]>[] = [];
for (const { tool, input, beside } of calls) {
  if (!beside) await Promise.all(answers);
  answers.push(
    client.callTool({ name: tool, arguments: input as Record<string, unknown> }, { timeout: 10_000 }).then(
      (said) => ({ failed: said.isError === true, said }),
      (error: Error) => ({ failed: true, said: error.message }),
    ),
  );
}
console.log(JSON.stringify({ tools, answers: await Promise.all(answers) } satisfies Heard));
await client.close();
