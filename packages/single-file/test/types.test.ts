import { expect, test } from "vitest";
import { boolean, closed, number, read, string } from "./support.js";

const PRELUDE = `
  interface User { id: number; name: string; email?: string }
  interface Admin extends Pick<User, "id"> { level: 1 | 2 }
  enum Colour { Red = "red", Blue = "blue" }
  type Page<Item> = { items: Item[] };
  const SIZES = ["s", "m"] as const;`;

const TYPES: Record<string, object> = {
  "string[]": { type: "array", items: string },
  "ReadonlyArray<boolean>": { type: "array", items: boolean },
  "string | null": { type: ["string", "null"] },
  '"a" | "b" | null': { type: ["string", "null"], enum: ["a", "b", null] },
  '"auto" | number': { anyOf: [{ type: "string", enum: ["auto"] }, number] },
  "-1 | true": { type: ["number", "boolean"], enum: [-1, true] },
  Colour: { type: "string", enum: ["red", "blue"] },
  "(typeof SIZES)[number]": { type: "string", enum: ["m", "s"] },
  "[string, number?]": { type: "array", prefixItems: [string, number], minItems: 1, maxItems: 2 },
  "[string, ...number[]]": { type: "array", prefixItems: [string], minItems: 1, items: number },
  "Record<string, number>": { type: "object", additionalProperties: number },
  "Record<string, never>": { type: "object", additionalProperties: false },
  'Partial<Record<"x" | "y", number>>': closed({ x: number, y: number }, []),
  'Omit<User, "id">': closed({ name: string, email: string }, ["name"]),
  Admin: closed({ level: { type: "number", enum: [1, 2] }, id: number }),
  "{ a: string } & { b: number }": closed({ a: string, b: number }),
  "Page<string>": closed({ items: { type: "array", items: string } }),
  'string & { readonly brand: "id" }': string,
  "`v.${string}`": { type: "string", pattern: "^v\\.[\\s\\S]*$" },
  "{ a: string } | { b: number }": { anyOf: [closed({ a: string }), closed({ b: number })] },
  unknown: {},
  "Number[]": { type: "array", items: number },
  object: { type: "object" },
  '{ ["__proto__"]: string; constructor: number }': closed({ ["__proto__"]: string, constructor: number }),
};

test.concurrent("each kind of type becomes its schema", async () => {
  const fields = Object.keys(TYPES).map((type) => `${JSON.stringify(type)}: ${type}`);
  const { inputSchema, warnings } = await read(
    `${PRELUDE} export default async (input: { ${fields.join(";\n")} }) => 1;`,
  );
  expect(inputSchema).toEqual(closed(TYPES));
  expect(warnings).toEqual([]);
});

test.concurrent("recursive types become definitions, and the root stays an object", async () => {
  const { inputSchema } = await read(`
    type Json = string | Json[];
    interface Tree { kids?: Tree[]; data: Json }
    export default async function run(input: Tree) { return 1; }`);
  const Tree = closed({ kids: { type: "array", items: { $ref: "#/$defs/Tree" } }, data: { $ref: "#/$defs/Json" } }, [
    "data",
  ]);
  const Json = { anyOf: [string, { type: "array", items: { $ref: "#/$defs/Json" } }] };
  expect(inputSchema).toEqual({ ...Tree, $defs: { Tree, Json } });
});

test.concurrent("destructuring gives defaults, where they are constant", async () => {
  const { inputSchema } = await read(`const LIMIT = 20;
    export default async function run({ limit = LIMIT, by: order = "name", at = Date.now(), shift = -1, deep: { tags = ["a"] } = {} }:
      { limit?: number; by: string; at?: number; shift?: number; deep?: { tags?: string[] } }) { return 1; }`);
  const deep = { ...closed({ tags: { type: "array", items: string, default: ["a"] } }, []), default: {} };
  expect(inputSchema).toEqual(
    closed(
      {
        limit: { ...number, default: 20 },
        by: { ...string, default: "name" },
        at: number,
        shift: { ...number, default: -1 },
        deep,
      },
      [],
    ),
  );
});

test.concurrent("the output schema comes from the inferred return type", async () => {
  const { outputSchema, warnings } = await read(`import { createHash } from "node:crypto";
    export default async function run({ text }: { text?: string }) {
      if (!text) return { found: false as const };
      return { hash: createHash("md5").digest("hex"), first: text.at(0), raw: JSON.parse(text) };
    }`);
  expect(outputSchema).toEqual({
    type: "object",
    anyOf: [
      { type: "object", properties: { found: { ...boolean, enum: [false] } }, required: ["found"] },
      { type: "object", properties: { hash: string, first: string, raw: {} }, required: ["hash"] },
    ],
  });
  expect(warnings).toEqual([expect.stringMatching(/tool\.ts:2: the type of output\.raw is any/)]);
});

test.concurrent("a return type of any gives no output schema, and says so", async () => {
  const tool = await read("export default async (input: { text: string }) => JSON.parse(input.text);");
  expect(tool.outputSchema).toBeUndefined();
  expect(tool.warnings).toEqual([expect.stringContaining("no output schema")]);
});

test.concurrent("a wrapped function is read from its type", async () => {
  const tool = await read(`const retry = <In, Out>(run: (input: In) => Promise<Out>) => (input: In) => run(input);
    /** Wrapped. */
    export default retry(async (input: { a: string }) => input.a);`);
  expect(tool).toMatchObject({ description: "Wrapped.", inputSchema: closed({ a: string }), outputSchema: string });
});

test.concurrent("in JavaScript, a field that starts null or empty may be filled later", async () => {
  const source =
    "export default async () => { const out = { error: null, all: [] }; out.error = 'a'; out.all.push(1); return out; };";
  expect((await read(source, "tool.js")).outputSchema?.properties).toEqual({
    error: {},
    all: { type: "array", items: {} },
  });
});

test.concurrent("a function that is given a type keeps its own defaults", async () => {
  const { inputSchema } = await read(`type Handler = (input: { ms?: number }) => Promise<number>;
    const run: Handler = async ({ ms = 60 * 1000 }) => ms;
    export default run;`);
  expect(inputSchema).toEqual(closed({ ms: { ...number, default: 60_000 } }, []));
});
