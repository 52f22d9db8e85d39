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

test("JSDoc gives the description, effect, errors, examples and constraints", async () => {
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

test("a file saved on Windows gives the same contract", async () => {
  expect(await read(`\uFEFF${DOCUMENTED.replaceAll("\n", "\r\n")}`)).toEqual(await read(DOCUMENTED));
});

test("the file's own JSDoc counts, and a type's doesn't", async () => {
  const rest = "interface In { a: string }\nconst run = async (input: In) => 1;\nexport default run;";
  expect(await read(`/** Counts. @readonly */\n\n${rest}`)).toMatchObject({ description: "Counts.", effect: "read" });
  expect(await read(`/** Input. @readonly */\n${rest}`)).toMatchObject({ description: "", effect: "write" });
});

test("plain JavaScript takes its types from JSDoc, with no guess", async () => {
  const { inputSchema, warnings } = await read(
    `/**
      * @typedef {object} Place
      * @property {string} city - The city.
      */
    /**
     * @param {object} input
     * @param {Place} input.place Where.
     * @param {number} [input.days=7] - How long.
     */
    export default async function run(input) { return 1; }`,
    "tool.js",
  );
  const place = { ...closed({ city: { ...string, description: "The city." } }), description: "Where." };
  expect(inputSchema).toEqual(closed({ place, days: { ...number, description: "How long.", default: 7 } }, ["place"]));
  expect(warnings).toEqual([]);
});

test.each(["getHTTPStatus2", "Get HTTP status2", "get-http.status2", "gét_http_status2"])(
  "%s is a snake_case name",
  (name) => {
    expect(toolName(name)).toBe("get_http_status2");
  },
);
