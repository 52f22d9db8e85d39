import { createTool } from "@toolpact/core";
import { jsonSchema } from "@toolpact/schema";
import { standIn } from "@toolpact/upstream";
import { runHarness } from "../../src/index.js";

export const TOKEN = "k7Qw2-Zx9Lm4-Vb81nT";
export const text = { type: "string", minLength: 1, maxLength: 40 };
export const id = { type: "string", pattern: "^[a-z0-9-]{1,20}$" };
export const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

const json = (schema) => ({ description: "", content: { "application/json": { schema } } });
const query = (name, schema) => ({ name, in: "query", schema });
const book = object(
  {
    id,
    title: text,
    author: { ...object({ name: text }), nullable: true },
    year: { type: "integer" },
    tags: { type: "array", items: text },
    isbn: text,
  },
  ["id", "title", "author", "tags"],
);
const lists = [false, true].map((explode) => ({
  ...query(explode ? "author" : "tags", { type: "array", items: text }),
  explode,
}));
const bookId = { name: "id", in: "path", required: true, schema: { type: "string" } };
const loan = object(
  {
    book: id,
    days: { type: "integer", minimum: 1, maximum: 30 },
    until: { type: "string", format: "date" },
    borrower: object({ card: id, name: text }, ["card"]),
    reason: text,
    shelf_uri: { type: "string", pattern: "^shelf:[a-z]+$" },
    copy_uri: { type: "string", pattern: "^copy:[a-z]+$" },
  },
  ["book"],
);

/** A lending library's API. */
const library = {
  openapi: "3.0.3",
  servers: [{ url: "https://library.test/api" }],
  paths: {
    "/books": {
      get: {
        parameters: [query("q", text), query("sort", { enum: ["new", "old"] }), ...lists, query("after", text)],
        responses: { 200: json(object({ books: { type: "array", items: book }, next_cursor: text }, ["books"])) },
      },
    },
    "/books/{id}": {
      parameters: [bookId],
      get: { responses: { 200: json(book) } },
      patch: { responses: { 204: { description: "" } } },
    },
    "/places": {
      get: {
        responses: {
          200: json({
            type: "array",
            items: object({ uri: { type: "string", pattern: "^(shelf|copy):[a-z]{4,8}$" } }),
          }),
        },
      },
    },
    "/loans/next": { get: { responses: { 200: json(book), 204: { description: "Nothing is due." } } } },
    "/reminders": { post: { responses: { 200: json(object({ outcome: { enum: ["sent", "rejected"] } })) } } },
    "/renewals": {
      post: {
        requestBody: { content: { "application/x-www-form-urlencoded": { schema: object({ book: id }) } } },
        responses: {
          200: json({ oneOf: [object({ ok: { enum: [false] }, why: text }), object({ ok: { enum: [true] } })] }),
        },
      },
    },
    "/fines": { get: { responses: { 200: json(object({ id, balance_cents: { type: "integer", minimum: 1 } })) } } },
    "/scans": {
      get: {
        responses: {
          200: json(object({ size_bytes: { type: "integer", minimum: 1 }, paper_code: { type: "integer" } })),
        },
      },
    },
    "/covers": {
      get: { responses: { 200: json(object({ id })), 400: json(object({ message: { type: "string" } })) } },
    },
    "/cards/validate": { post: { responses: { 204: { description: "" } } } },
    "/notices/seen": { post: { responses: { 204: { description: "" } } } },
    "/shelves/{id}": { parameters: [bookId], patch: { responses: { 200: json(object({ id, label: text })) } } },
    "/loans": { post: { requestBody: json(loan), responses: { 201: json(object({ id })) } } },
  },
};

export class Refusal extends Error {}

/** Tests tools that call the library. A tool's `run` gets its input and a client; what it throws is an error result. */
export async function testWrapper(definitions, { described = true, ...options } = {}) {
  async function open() {
    const service = await standIn({ api: described ? library : [] });
    const raw = (method, path, body?, headers = {}) =>
      service.fetch(`https://library.test/api${path}`, {
        method,
        headers: { ...(!(body instanceof URLSearchParams) && { "content-type": "application/json" }), ...headers },
        body: body instanceof URLSearchParams ? body : body && JSON.stringify(body),
      });
    async function send(method, path, body?) {
      const reply = await raw(method, path, body);
      const said = await reply.text();
      if (!reply.ok) throw new Refusal(`The library answered ${reply.status}: ${said}`);
      return said && JSON.parse(said);
    }
    const tools = [definitions].flat().map(({ name = "list_books", effect = "read", input = object({}), run }) =>
      createTool({
        contract: { name, description: "A tool.", effect, inputSchema: input },
        input: jsonSchema(input),
        async run(given) {
          try {
            const text = await run(given, { send, raw });
            const message = "A content block of type text is not valid: text: expected string, received undefined.";
            if (text === undefined) return { kind: "returned", content: [], faults: [{ check: "protocol", message }] };
            return { kind: "returned", content: [{ type: "text", text }] };
          } catch (error) {
            return { kind: "refused", code: "tool_error", message: error.message };
          }
        },
      }),
    );
    return { tools, upstream: service.upstream, secrets: [TOKEN], close: service.close };
  }
  const report = await runHarness(
    { open, forgets: true, throwawayFiles: true },
    { seed: 1, runs: 30, allowWrites: true, maxTimeMs: 600_000, ...options },
  );
  const tool = report.tools.at(-1);
  return { ...tool, report, errors: tool.findings.filter(({ severity }) => severity === "error") };
}
