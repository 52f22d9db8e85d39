/** What every new pack holds: a small tool that shows each part, ready to be changed. */
export function packSources(name: string, packageName: string): Record<string, string> {
  const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  // One word could be a keyword, such as `delete`.
  const factory = camel === name || camel === "defineTool" ? `${camel}Pack` : camel;
  const setting = `${name.toUpperCase()}_NOTES`;
  return {
    "src/schemas.ts": `import { z } from "zod";

export const Input = z.object({
  id: z.string().min(1).max(100).describe("The note's id, such as welcome."),
});

export const Output = z.object({
  text: z.string().describe("What the note says."),
});
`,
    "src/index.ts": `import fs from "node:fs/promises";
import { defineTool, type Tool } from "@toolpact/core";
import type { z } from "zod";
import { Input, Output } from "./schemas.js";

/** What the tool talks to arrives as an option, so that the sandbox can replace it. */
export interface Options {
  notes(): Promise<Map<string, string> | undefined>;
}

// A tool that changes anything is made with defineActor, and waits for a person's approval.
export const ${factory} = ({ notes }: Options): Tool<z.output<typeof Output>> =>
  defineTool({
    name: "${name}",
    description: "Returns the text of a note. Use when the user asks about a note by its id.",
    input: Input,
    output: Output,
    errors: {
      not_found: "No note has this id.",
      not_configured: "Set ${setting} to a JSON file of notes by id.",
    },
    examples: [{ input: { id: "welcome" } }],
    async run({ id }, { fail }) {
      const all = (await notes()) ?? fail("not_configured");
      return { text: all.get(id) ?? fail("not_found") };
    },
  });

export default ${factory}({
  async notes() {
    const file = process.env.${setting};
    return file ? new Map(Object.entries(JSON.parse(await fs.readFile(file, "utf8")))) : undefined;
  },
});
`,
    "src/sandbox.ts": `import type { Sandbox } from "@toolpact/core";
import { ${factory} } from "./index.js";

/** The same tool on throwaway surroundings. \`toolpact test\` uses only this. */
export async function sandbox(): Promise<Sandbox> {
  const notes = new Map([["welcome", "Hello."]]);
  return {
    tools: [${factory}({ notes: async () => notes })],
    knownInputs: { ${name}: [{ id: "welcome" }] },
    close: async () => {},
  };
}
`,
    "README.md": `# ${packageName}

\`${name}\` returns the text of a note. Set \`${setting}\` to a JSON file of notes by id.

\`\`\`sh
toolpact call . --sandbox --input '{"id":"welcome"}'
\`\`\`

After changing its schemas, build it and run \`toolpact snapshot . > contract.json\`.
`,
  };
}
