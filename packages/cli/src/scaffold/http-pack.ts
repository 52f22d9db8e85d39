import { CONTRACT_TEST, factoryFor, readme, type Template } from "./template.js";

/** A wrapper of a web API, whose sandbox is the stand-in. */
export const httpPack: Template = {
  description: "Agent tool: a note from a web API.",
  needs: {
    running: ["@toolpact/core"],
    testing: ["@toolpact/harness"],
    sandbox: ["@toolpact/generate", "@toolpact/schema", "@toolpact/upstream"],
  },
  shipped: ["openapi.yaml"],
  files,
};

const OPENAPI = `# Replace this with the real service's description. The sandbox holds each request to it, and answers from it.
openapi: 3.1.0
info: { title: Notes, version: "1" }
servers:
  - url: https://api.example.com
security:
  - key: []
paths:
  /notes/{id}:
    get:
      parameters:
        - { name: id, in: path, required: true, schema: { type: string, pattern: "^[\\\\w-]{1,100}$" } }
      responses:
        "200":
          description: The note.
          content:
            application/json:
              schema:
                type: object
                required: [text]
                properties:
                  text: { type: string, maxLength: 10000 }
                  author: { type: [string, "null"], maxLength: 100 }
        "404":
          description: No note has this id.
components:
  securitySchemes:
    key: { type: http, scheme: bearer }
`;

const SCHEMAS = `import { z } from "zod";

export const Input = z.object({
  id: z.string().regex(/^[\\w-]{1,100}$/).describe("The note's id, such as welcome."),
});

export const Output = z.object({
  text: z.string().describe("What the note says."),
  author: z.string().nullable().describe("Who wrote it, if that is known."),
});

/** What the tool reads of the service's reply. */
export const Reply = z.object({ text: z.string(), author: z.string().nullish() });
`;

function files(name: string, packageName: string): Record<string, string> {
  const factory = factoryFor(name);
  const setting = `${name.toUpperCase()}_API_KEY`;
  return {
    "openapi.yaml": OPENAPI,
    "src/schemas.ts": SCHEMAS,
    "src/index.ts": `import { defineTool, type Tool } from "@toolpact/core";
import type { z } from "zod";
import { Input, Output, Reply } from "./schemas.js";

/** What the tool talks to arrives as an option, so that the sandbox can replace it. */
export interface Options {
  apiKey(): string | undefined;
  fetch?: typeof fetch;
}

const BASE_URL = "https://api.example.com";
const WAIT_MS = 10_000;

// A tool that changes anything is made with defineActor, and waits for a person's approval.
export const ${factory} = ({ apiKey, fetch: send = fetch }: Options): Tool<z.output<typeof Output>> =>
  defineTool({
    name: "${name}",
    description: "Returns the text and author of a note. Use when the user asks about a note by its id.",
    input: Input,
    output: Output,
    errors: {
      not_found: "No note has this id.",
      not_configured: "Set ${setting} to a key that the service accepts.",
      rate_limited: "The service wants fewer calls. Wait, then try again.",
      rejected: "The service refused the request.",
      unavailable: "The service gave no usable answer. Try again later.",
    },
    examples: [{ input: { id: "welcome" } }],
    secrets: () => [apiKey()],
    async run({ id }, { fail, signal }) {
      // Node may collect a timeout that only AbortSignal.any holds, so it is read again below.
      const expired = AbortSignal.timeout(WAIT_MS);
      const response = await send(\`\${BASE_URL}/notes/\${encodeURIComponent(id)}\`, {
        headers: { authorization: \`Bearer \${apiKey() || fail("not_configured")}\` },
        signal: AbortSignal.any([signal, expired]),
      }).catch(() => fail("unavailable"));
      const body: unknown = await response.json().catch(() => undefined);

      if (expired.aborted) return fail("unavailable", "The service did not answer in time. Try again later.");
      if (response.status === 404) return fail("not_found", \`There is no note \${id}.\`);
      if (response.status === 401 || response.status === 403) return fail("not_configured");
      if (response.status === 429) return fail("rate_limited");
      if (response.status >= 500) return fail("unavailable");
      // The service's own reason is what lets a model correct itself.
      if (!response.ok) return fail("rejected", \`The service said: \${JSON.stringify(body ?? response.status).slice(0, 1_000)}\`);
      const note = Reply.safeParse(body).data ?? fail("unavailable");
      return { text: note.text, author: note.author ?? null };
    },
  });

export default ${factory}({ apiKey: () => process.env.${setting} });
`,
    "src/sandbox.ts": `import type { Sandbox } from "@toolpact/core";
import { type StandIn, standIn } from "@toolpact/upstream";
import { ${factory} } from "./index.js";

/** The same tool on a stand-in for the service. \`toolpact test\` uses only this, and plays the service's failures. */
export async function sandbox(): Promise<Sandbox & StandIn> {
  const service = await standIn({ api: new URL("../openapi.yaml", import.meta.url) });
  return {
    ...service,
    tools: [${factory}({ apiKey: () => "made-up-key-123", fetch: service.fetch })],
    knownInputs: { ${name}: [{ id: "welcome" }] },
  };
}
`,
    "test/contract.test.ts": CONTRACT_TEST,
    "test/meaning.test.ts": `import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../src/sandbox.js";

test("asks for the note by its id, and an unknown one is not_found", async () => {
  const { tools, inject, requests, close } = await sandbox();
  onTestFinished(close);
  inject({ status: 404 });
  expect(await tools[0]?.call({ id: "other" })).toMatchObject({ error: { code: "not_found" } });
  expect(requests.map(({ url }) => url.pathname)).toEqual(["/notes/other"]);
});
`,
    "README.md": readme(
      packageName,
      `\`${name}\` returns a note from the service that \`openapi.yaml\` describes. Set \`${setting}\` to its key.`,
      '{"id":"welcome"}',
    ),
  };
}
