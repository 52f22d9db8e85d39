import { createHash } from "node:crypto";
import { defineActor, defineTool } from "@toolpact/core";
import { beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { deltasOf } from "../src/compare/deltas.js";
import { Follower } from "../src/compare/follow.js";
import { compareBehaviour, hasHeld } from "../src/index.js";
import { resampled } from "../src/propose/sample.js";
import { formatComparison, formatComparisonHtml } from "../src/reporters/index.js";

// Chance that differs from session to session, and not from one run of the tests to the next.
let draws = 0;
const draw = () => createHash("sha256").update(`${draws++}`).digest("hex");
const randomInt = (below) => Number.parseInt(draw().slice(0, 8), 16) % below;
beforeEach(() => {
  draws = 0;
});

const Note = z.looseObject({ id: z.string(), title: z.string(), pinned: z.boolean() });
const shuffled = (items) =>
  items
    .map((item) => [randomInt(1e9), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** Notes with random ids, a clock, a random order and random picks. `fault` names what this version does otherwise. */
function notes(fault = "", { store = undefined as Map<string, z.infer<typeof Note>> | undefined } = {}) {
  async function open() {
    const kept = store ?? new Map();
    const read = { errors: { not_found: "There is no such note." } };
    const tools = [
      defineActor({
        name: "create_note",
        description: "Creates a note.",
        input: z.object({ title: z.string().min(1).max(40), pinned: z.boolean().default(false) }),
        output: z.object({ id: z.string(), message: z.string() }),
        errors: { exists: "The title is taken." },
        run({ title, pinned }, { fail }) {
          if ([...kept.values()].some((note) => note.title === title)) return fail("exists");
          const id = draw().slice(0, 16);
          kept.set(id, { id, title, pinned: pinned && fault !== "forgets", at: new Date().toISOString() });
          return { id, message: `Saved as ${id} in ${randomInt(99)} ms` };
        },
      }),
      defineTool({
        name: "get_note",
        description: "Gets a note by its id.",
        input: z.object({ id: z.string() }),
        output: Note,
        ...read,
        run({ id }, { fail }) {
          const note = kept.get(id);
          if (note?.pinned && fault === "crashes")
            throw new TypeError("Cannot read properties of undefined (reading 'pin')");
          return note && !(note.pinned && fault === "refuses") ? note : fail("not_found");
        },
      }),
      defineTool({
        name: "list_notes",
        description: "Lists the notes.",
        input: z.object({}),
        output: z.object({ notes: z.array(Note) }),
        run: () => ({ notes: shuffled([...kept.values()]) }),
      }),
      defineTool({
        name: "price",
        description: "Gives a price.",
        input: z.object({ count: z.int().min(0).max(100) }),
        output: z.object({ text: z.string(), lucky: z.boolean() }),
        run: ({ count }) => ({
          text: `Total: ${count * (fault === "overcharges" && count > 10 ? 3 : 2)} cents (took ${randomInt(3)} ms) <b>`,
          lucky: randomInt(12) === 0,
        }),
      }),
    ];
    return { tools, close: async () => {} };
  }
  return { open, forgets: !store, throwawayFiles: true, offline: true };
}

const compare = (old, now, options = {}) =>
  compareBehaviour(old, now, { seed: 1, runs: 25, allowWrites: true, maxTimeMs: 600_000, ...options });

test.each([1, 2])("ids, clocks, random picks and order are no change (seed %i)", async (seed) => {
  const comparison = await compare(notes(), notes(), { seed });
  expect(comparison.changes).toEqual([]);
  expect(comparison.tools.filter(({ succeeded }) => succeeded > 0)).toHaveLength(4);
  expect(hasHeld(comparison)).toBe(true);
});

test("a call that worked and now fails is broken", async () => {
  const comparison = await compare(notes(), notes("refuses"));
  expect(comparison.changes).toMatchObject([
    {
      tool: "get_note",
      verdict: "broken",
      steps: [{ tool: "create_note", input: { pinned: true } }, { tool: "get_note" }],
      new: expect.stringMatching(/^not_found/),
    },
    { tool: "create_note", verdict: "broken", check: "read-back" },
  ]);
  const [{ steps, old }] = comparison.changes;
  expect(JSON.parse(old).id).toBe(steps[1].input.id);
  expect(hasHeld(comparison)).toBe(false);
});

test("a check that only one version fails is named", async () => {
  expect((await compare(notes(), notes("crashes"))).changes).toMatchObject([
    { tool: "get_note", verdict: "broken", check: "no-crash" },
  ]);
  expect((await compare(notes("crashes"), notes())).changes).toMatchObject([
    { tool: "get_note", verdict: "fixed", check: "no-crash" },
  ]);
});

test("a call that now hangs is broken", async () => {
  const now = notes();
  async function open() {
    const session = await now.open();
    const hanging = (tool) => ({
      contract: tool.contract,
      invoke: async (input, context) =>
        input.count > 90 ? { kind: "timed-out", message: "No answer." } : tool.invoke(input, context),
    });
    return { ...session, tools: session.tools.map(hanging) };
  }
  const { changes } = await compare(notes(), { ...now, open }, { only: ["price"], timeoutMs: 60_000 });
  expect(changes).toMatchObject([{ verdict: "broken", check: "responds", steps: [{ input: { count: 91 } }] }]);
});

test("a figure beside a noisy one is seen, shrunk, and named alike on every seed", async () => {
  const [one, other] = [
    await compare(notes(), notes("overcharges")),
    await compare(notes(), notes("overcharges"), { seed: 2 }),
  ];
  expect(one.changes).toMatchObject([
    {
      tool: "price",
      verdict: "changed",
      steps: [{ input: { count: 11 } }],
      message: expect.stringContaining('was "22", and is now "33"'),
    },
  ]);
  expect(other.changes.map(({ id }) => id)).toEqual([one.changes[0].id]);
  expect(formatComparison(one)).toMatch(/call price \{"count":11\}\n +old .*Total: 22.*\n +new .*Total: 33/);
  expect(formatComparisonHtml(one)).toMatch(/<td>.*Total: 22.*&#60;b&#62;.*<\/td><td>.*Total: 33/);
});

test("a write that stores something else is told once, whichever readers show it", async () => {
  const { changes } = await compare(notes(), notes("forgets"));
  expect(changes).toHaveLength(1);
  expect(changes[0].steps).toMatchObject([{ tool: "create_note", input: { pinned: true } }, {}]);
});

test("versions that share one store don't break each other", async () => {
  const store = new Map();
  expect((await compare(notes("", { store }), notes("", { store }), { runs: 10 })).changes).toEqual([]);
  const { changes } = await compare(notes("", { store }), notes("refuses", { store }), { seed: 2, runs: 10 });
  expect(changes).toMatchObject([{ tool: "get_note", verdict: "broken" }]);
});

test("without leave to write, a tool that either version says may write is not called", async () => {
  const now = notes();
  const open = async () => {
    const session = await now.open();
    const writing = (tool) => ({ contract: { ...tool.contract, effect: "write" }, invoke: () => expect.unreachable() });
    return { ...session, tools: session.tools.map((tool) => (tool.contract.name === "price" ? writing(tool) : tool)) };
  };
  const { tools } = await compare(notes(), { ...now, open }, { allowWrites: false });
  expect(tools.filter(({ calls }) => calls === 0).map(({ name }) => name)).toEqual(["create_note", "price"]);
});

/** Two versions of some tools that keep nothing but what `make` gives each session. */
const versionsOf = (make) =>
  [false, true].map((isNew) => ({
    open: async () => ({ tools: make(isNew), close: async () => {} }),
    forgets: true,
    throwawayFiles: true,
    offline: true,
  }));

const Book = z.object({ title: z.string(), author: z.string() });

function shelf({ ranksAuthors = false, keeps = false, shouts = false, loses = false }) {
  let books = [];
  const output = z.object({ books: z.array(Book) });
  return [
    defineActor({
      name: "add_book",
      description: "Adds a book.",
      input: Book,
      output: z.object({}),
      async run(book) {
        const seen = books;
        await new Promise(setImmediate);
        books = [...(loses ? seen : books), book];
        return {};
      },
    }),
    defineActor({
      name: "delete_book",
      description: "Deletes a book by its title.",
      input: z.object({ title: z.string() }),
      output: z.object({}),
      errors: { not_found: "There is no such book." },
      run({ title }, { fail }) {
        if (!books.some((book) => book.title === title)) return fail("not_found");
        if (!keeps) books = books.filter((book) => book.title !== title);
        return {};
      },
    }),
    defineTool({
      name: "list_books",
      description: "Lists the books.",
      input: z.object({}),
      output,
      run: () => ({ books: books.map((book) => (shouts ? { ...book, author: `${book.author}!` } : book)) }),
    }),
    defineTool({
      name: "search_books",
      description: "Searches the books.",
      input: z.object({ query: z.string() }),
      output,
      run({ query }) {
        const fields = ranksAuthors ? ["author", "title"] : ["title", "author"];
        return { books: [...new Set(fields.flatMap((field) => books.filter((book) => book[field] === query)))] };
      },
    }),
  ];
}

const shelves = (fault, shared = {}) =>
  compare(...versionsOf((isNew) => shelf({ ...shared, ...(isNew && fault) })), { runs: 8 });

test("a search that ranks its fields otherwise is seen, beside another reader's own change", async () => {
  const { changes } = await shelves({ ranksAuthors: true, shouts: true });
  expect(changes.map(({ tool }) => tool).sort()).toEqual(["list_books", "search_books"]);
  expect(changes.find(({ tool }) => tool === "search_books").message).toMatch(/in another order/);
});

test("what follows from a deletion that does nothing is not told again", async () => {
  expect((await shelves({ keeps: true })).changes).toMatchObject([{ tool: "delete_book", verdict: "broken" }]);
});

test("writes that are now lost in a race are broken, and those that always were are no change", async () => {
  expect((await shelves({ loses: true })).changes).toMatchObject([{ verdict: "broken", check: "parallel-writes" }]);
  expect((await shelves({}, { loses: true })).changes).toEqual([]);
});

test("an old schema that says nothing gives way to the new one", async () => {
  const blank = (tool) => ({ ...tool, contract: { ...tool.contract, inputSchema: {} } });
  const versions = versionsOf((isNew) => (isNew ? shelf({ shouts: true }) : shelf({}).map(blank)));
  expect((await compare(...versions, { runs: 8 })).changes).toMatchObject([{ tool: "list_books" }]);
});

test("a figure that is drawn anew each time is no change, though the old version's two runs agreed on it by luck", async () => {
  let sessions = 0;
  const timer = () => {
    // The first and third sessions explore and replay the old version. They differ once.
    const [isLucky, isReplay] = [[0, 2].includes(sessions), sessions++ === 2];
    let calls = 0;
    const run = () => ({ took: isLucky ? Number(isReplay && calls++ === 0) : 2 + randomInt(1e6) });
    const [input, output] = [z.object({ count: z.int() }), z.object({ took: z.int() })];
    return [defineTool({ name: "measure", description: "Measures.", input, output, run })];
  };
  expect((await compare(...versionsOf(timer), { runs: 8 })).changes).toEqual([]);
});

test("one rewording of several tools' errors is told once, from where the texts part", async () => {
  const refusing = (isNew) =>
    ["open", "stat"].map((verb) =>
      defineTool({
        name: `${verb}_box`,
        description: "Looks at a box.",
        input: z.object({ count: z.int().min(0).max(9) }),
        output: z.object({}),
        errors: { gone: "It is gone." },
        run: ({ count }, { fail }) =>
          count < 5
            ? {}
            : fail("gone", `Could not ${verb} ${"the box ".repeat(12)}as it is ${isNew ? "lost" : "away"}`),
      }),
    );
  expect((await compare(...versionsOf(refusing), { runs: 8 })).changes).toMatchObject([
    { tool: "stat_box", alsoIn: ["open_box"], message: expect.stringMatching(/is away.*is lost/) },
  ]);
});

test("a page that starts a row later is not in another order", () => {
  const page = (...ids) => ids.map((id) => ({ id }));
  const kinds = (old, now) => deltasOf(old, now, () => false).map(({ kind }) => kind);
  expect(kinds(page(1, 2, 3), page(2, 3, 4))).toEqual(["value"]);
  expect(kinds(page(1, 2, 3), page(3, 2, 1))).toEqual(["order"]);
});

test("the same rows in another order are that, though each of their fields is noise elsewhere", () => {
  expect(deltasOf([{ id: 1 }, { id: 2 }], [{ id: 2 }, { id: 1 }], () => true)).toEqual([{ at: "", kind: "order" }]);
});

test("a field that is newly required does not pass for a check of the others", async () => {
  const lenient = (isNew) => {
    const properties = { count: { type: "integer" }, unit: { type: "string" } };
    const inputSchema = { type: "object", properties, required: isNew ? ["count", "other"] : ["count"] };
    const outcome = isNew ? { kind: "invalid-input", message: "other is required" } : { kind: "returned", output: {} };
    const contract = { name: "get_total", description: "Gets a total.", effect: "read", inputSchema };
    return [{ contract, invoke: async () => outcome }];
  };
  expect((await compare(...versionsOf(lenient), { runs: 4 })).changes).toEqual([]);
});

test("a text that copies a field is not told again, and a line that is new is told as that", async () => {
  const info = (isNew) => {
    const content = `size: big\nkind: file${isNew ? "\nlinks: none" : ""}`;
    const contract = { name: "get_info", description: "Gets facts.", effect: "read", inputSchema: { type: "object" } };
    const outcome = { kind: "returned", output: { content }, content: [{ type: "text", text: content }] };
    return [{ contract, invoke: async () => outcome }];
  };
  expect((await compare(...versionsOf(info), { runs: 2 })).changes).toMatchObject([
    { message: '/content in the answer has a new line: "links: none".' },
  ]);
});

test("of a tool's slow failures only a few are waited for again, and all of its other calls are made", async () => {
  const tool = { name: "connect", writes: true };
  const tape = [9_000, 9_000, 9_000, 9_000, 9_000, 1].map((ms) => {
    const outcome = { kind: "refused", code: "down", message: "" };
    return { tool, step: { tool: tool.name, input: {} }, input: {}, outcome, text: "", requests: [], ms };
  });
  const follower = new Follower({ rules: { limitMs: () => 1 }, send: async () => tape[0] }, tape, {});
  await follower.follow({});
  expect(follower.track.map(Boolean)).toEqual([true, true, true, false, false, true]);
});

test("an update is given another number than its row has", () => {
  const updates = [0, 1, 2, 3].map((turn) => resampled({}, { year: 7 }, turn).year);
  expect(updates).not.toContain(7);
});
