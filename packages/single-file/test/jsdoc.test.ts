import { expect, test } from "vitest";
import { toolName } from "../src/index.js";
import { closed, number, read, string } from "./support.js";

const DOCUMENTED = `/** An order's id. @pattern ^ORD-\\d+$ */
type OrderId = string;

/**
 * Finds orders for ann@example.com.
 * Use it for \`a @b\` and {@link more}.
 * @readonly
 * @param input.note - Free text.
 * @error not_found No order
 *   has this id.
 * @example { "ids": ["ORD-1"], "note": "x" }
 */
export default async function run(input: { /** Which ones. @maxItems 3 */ ids: OrderId[];
  /**
   * How many.
   * @integer @minimum 1
   * @default 5
   */
  limit?: number;
  /** @format email */
  copyTo?: string[]; /** Not about the note. */
  note: string;
  parent?: OrderId | null;
}) { return { ok: true }; }
`;

test.concurrent("JSDoc gives the description, effect, errors, examples and constraints", async () => {
  const id = { ...string, description: "An order's id.", pattern: "^ORD-\\d+$" };
  expect(await read(DOCUMENTED, "findOrders.ts")).toEqual({
    name: "find_orders",
    description: "Finds orders for ann@example.com. Use it for `a @b` and more.",
    effect: "read",
    inputSchema: closed(
      {
        ids: { type: "array", items: id, description: "Which ones.", maxItems: 3 },
        limit: { type: "integer", description: "How many.", minimum: 1, default: 5 },
        copyTo: { type: "array", items: { ...string, format: "email" } },
        note: { ...string, description: "Free text." },
        parent: { ...id, type: ["string", "null"] },
      },
      ["ids", "note"],
    ),
    outputSchema: { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] },
    errors: { not_found: "No order has this id." },
    examples: [{ input: { ids: ["ORD-1"], note: "x" } }],
    warnings: [],
  });
});

test.concurrent("a file saved on Windows gives the same contract", async () => {
  const [saved, clean] = await Promise.all([read(`\uFEFF${DOCUMENTED.replaceAll("\n", "\r\n")}`), read(DOCUMENTED)]);
  expect(saved).toEqual(clean);
});

test.concurrent("the file's own JSDoc counts, and a type's doesn't", async () => {
  const rest = "interface In { a: string }\nconst run = async (input: In) => 1;\nexport default run;";
  expect(await read(`/** Counts. @readonly */\n\n${rest}`)).toMatchObject({ description: "Counts.", effect: "read" });
  expect(await read(`/** Input. @readonly */\n${rest}`)).toMatchObject({ description: "", effect: "write" });
});

test.concurrent("plain JavaScript takes its types from JSDoc, with no guess", async () => {
  const { inputSchema, warnings } = await read(
    `/**
      * @typedef {object} Place
      * @property {string} city - The city.
      * @property {number} [floor=1]
      */
    /**
     * @param {object} input
     * @param {Place} input.place Where.
     * @param {number} [input.days=7] - How long.
     */
    export default async function run(input) { return 1; }`,
    "tool.js",
  );
  const place = {
    ...closed({ city: { ...string, description: "The city." }, floor: { ...number, default: 1 } }, ["city"]),
    description: "Where.",
  };
  expect(inputSchema).toEqual(closed({ place, days: { ...number, description: "How long.", default: 7 } }, ["place"]));
  expect(warnings).toEqual([]);
});

test.concurrent.each([
  ["name", "[age]", "{ name, age }"],
  ["input.name", "[input.age]", "input"],
])("fields are typed without a tag for their object: @param %s", async (name, age, parameter) => {
  const source = `/**\n@param {String} ${name} Who.\n@param {number} ${age}\n@returns {Promise<Object>} */
    export default async function run(${parameter}) { return {}; }`;
  const { inputSchema, outputSchema, warnings } = await read(source, "tool.js");
  const properties = { name: { ...string, description: "Who." }, age: number };
  expect(inputSchema).toEqual({ type: "object", properties, required: ["name"] });
  expect([outputSchema, warnings]).toEqual([{ type: "object" }, []]);
});

test.concurrent("a tag for the whole input may have the name of one of its fields", async () => {
  const source = "/** @param {{ query: string }} query */\nexport default async ({ query }) => 1;";
  expect((await read(source, "tool.js")).inputSchema).toEqual(closed({ query: string }));
});

test.each(["getHTTPStatus2", "Get HTTP status2", "get-http.status2", "gét_http_status2"])(
  "%s is a snake_case name",
  (name) => {
    expect(toolName(name)).toBe("get_http_status2");
  },
);
