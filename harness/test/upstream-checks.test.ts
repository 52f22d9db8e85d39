import { describe, expect, test, vi } from "vitest";
import { formatHtml, formatTerminal } from "../src/reporters/index.js";
import { id, object, Refusal, TOKEN, testWrapper, text } from "./support/wrapper.js";

vi.setConfig({ testTimeout: 120_000 });

const titles = ({ books }) => books.map(({ title }) => title).join("\n") || "No books.";
const search = object({ q: text });
const byId = object({ id });
const lends = (input, run) => ({
  name: "lend_book",
  effect: "write",
  input: object({ book: id, ...input }, ["book"]),
  run,
});
const lent = async (reply) => `Loan ${(await reply).id}`;
const gets = (show) => ({
  name: "get_book",
  input: byId,
  run: async ({ id }, { send }) => show(await send("GET", `/books/${id}`)),
});
const listsBy = (spell) => ({
  input: object({ items: { type: "array", items: id, minItems: 1, maxItems: 3 } }),
  run: async ({ items }, { send }) => titles(await send("GET", `/books?${spell(items)}`)),
});
const renews = (encode, heeds) =>
  lends({}, async (input, { send }) => {
    const { ok, why } = await send("POST", "/renewals", encode(input));
    return ok || !heeds ? "Renewed." : Promise.reject(new Refusal(`Not renewed: ${why}`));
  });
const q = (words) => new URLSearchParams({ q: words });

/** Each gives the check, a part of its message, and the tools, broken or sound. */
const DESCRIBED = {
  "an unknown operation": [
    "upstream-request",
    "no operation GET /api/book/",
    (broken) => ({
      ...gets(JSON.stringify),
      run: async ({ id }, { send }) => (await send("GET", `/book${broken ? "" : "s"}/${id}`)).title,
    }),
  ],
  "an unknown parameter": [
    "upstream-request",
    '"query" is unknown',
    (broken) => ({
      input: search,
      run: async (input, { send }) =>
        titles(await send("GET", `/books?${broken ? `query=${encodeURIComponent(input.q)}` : q(input.q)}`)),
    }),
  ],
  "a choice that the service lacks": [
    "upstream-request",
    'must be one of "new", "old"',
    (broken) => ({
      input: object({ sort: { enum: ["new", broken ? "oldest" : "old"] } }),
      run: async ({ sort }, { send }) => titles(await send("GET", `/books?sort=${sort}`)),
    }),
  ],
  "a null that nobody asked for": [
    "upstream-request",
    '"days" must be of type number',
    (broken) =>
      lends({ days: { type: "integer", minimum: 1, maximum: 30 } }, ({ book, days }, { send }) =>
        lent(send("POST", "/loans", { book, days: broken ? (days ?? null) : days })),
      ),
  ],
  "a time where a date belongs": [
    "upstream-request",
    "in the format date",
    (broken) =>
      lends({ until: { type: "string", format: broken ? "date-time" : "date" } }, (input, { send }) =>
        lent(send("POST", "/loans", input)),
      ),
  ],
  "a value in its sibling's field": [
    "upstream-request",
    'belongs in "copy_uri"',
    (broken) => [
      { name: "list_places", run: async (_, { send }) => JSON.stringify(await send("GET", "/places")) },
      lends({ uri: text }, ({ book, uri }, { send }) => {
        if (uri !== undefined && !/^(shelf|copy):[a-z]+$/.test(uri)) throw new Refusal("There is no such place.");
        return lent(
          send("POST", "/loans", { book, [!broken && uri?.startsWith("copy") ? "copy_uri" : "shelf_uri"]: uri }),
        );
      }),
    ],
  ],
  "a null in a reply": [
    "upstream-reply",
    "When author is null",
    (broken) => gets((book) => `${book.title} by ${broken ? book.author.name : (book.author?.name ?? "nobody")}`),
  ],
  "an absent field": [
    "upstream-reply",
    'year is absent in the reply to GET /books/{id}, as its description allows, the tool shows "undefined"',
    (broken) => gets((book) => `${book.title} ${broken ? book.year : (book.year ?? "")}`),
  ],
  "a success with no body": [
    "upstream-reply",
    "answers 204 with no body",
    (broken) => ({
      name: "get_due_book",
      async run(_, { send }) {
        const book = await send("GET", "/loans/next");
        return broken || book ? book.title.trim() : "Nothing is due.";
      },
    }),
  ],
  "a success that says that it failed": [
    "upstream-reply",
    'When outcome is "rejected"',
    (broken) =>
      lends({}, async (input, { send }) => {
        const { outcome } = await send("POST", "/reminders", input);
        return broken || outcome === "sent" ? "Sent." : Promise.reject(new Refusal("The reminder was rejected."));
      }),
  ],
  "a failed part that is shown as empty": [
    "upstream-failure",
    "shows an empty result",
    (broken) => ({
      name: "get_book",
      input: byId,
      async run({ id }, { send }) {
        const places = await send("GET", "/places").catch((error) => (broken ? [] : Promise.reject(error)));
        return JSON.stringify({ places, book: await send("GET", `/books/${id}`) });
      },
    }),
  ],
  "an empty list": [
    "upstream-reply",
    "When tags is empty",
    (broken) => gets((book) => `${book.title} ${(broken ? book.tags[0] : (book.tags[0] ?? "")).trim()}`),
  ],
  "a renamed list that it needs": [
    "upstream-reply",
    "On an ordinary reply",
    (broken) => ({
      run: async (_, { send }) => titles({ books: (await send("GET", "/books"))[broken ? "items" : "books"] }),
    }),
  ],
  "a renamed list that it does without": [
    "upstream-reply",
    "leaves no mark",
    (broken) => ({
      run: async (_, { send }) => titles({ books: (await send("GET", "/books"))[broken ? "items" : "books"] ?? [] }),
    }),
  ],
  "a renamed field behind a placeholder": [
    "upstream-reply",
    'It says "Untitled"',
    (broken) => gets((book) => `${book.id}: ${book[broken ? "name" : "title"] ?? "Untitled"}`),
  ],
  "a list that is repeated where it should be joined": [
    "upstream-request",
    "must come once, with its items joined",
    (broken) => listsBy((items) => (broken ? items.map((one) => `tags=${one}`).join("&") : `tags=${items}`)),
  ],
  "a list that is joined where it should be repeated": [
    "upstream-request",
    "once for each item",
    (broken) => listsBy((items) => (broken ? `author=${items}` : items.map((one) => `author=${one}`).join("&"))),
  ],
  "JSON where a form belongs": [
    "upstream-request",
    'must be "application/x-www-form-urlencoded"',
    (broken) => renews((input) => (broken ? input : new URLSearchParams(input)), true),
  ],
  "a write that is sent as a read": [
    "upstream-request",
    "no operation GET /api/shelves/",
    (broken) => ({
      name: "update_shelf",
      effect: "write",
      input: byId,
      run: async ({ id }, { send }) => (await send(broken ? "GET" : "PATCH", `/shelves/${id}`)).label,
    }),
  ],
  "a success in the form that says no": [
    "upstream-reply",
    "reports the same success",
    (broken) => renews((input) => new URLSearchParams(input), !broken),
  ],
  "a renamed number behind a zero": [
    "upstream-reply",
    'never shows the reply\'s "balance_cents"',
    (broken) => ({
      name: "get_fines",
      async run(_, { send }) {
        const fines = await send("GET", "/fines");
        return JSON.stringify({ id: fines.id, owedCents: fines[broken ? "due_cents" : "balance_cents"] ?? 0 });
      },
    }),
  ],
  "a renamed number behind a blank column": [
    "upstream-reply",
    'gives "N/A" for "Balance"',
    (broken) => ({
      name: "get_fines",
      async run(_, { send }) {
        const fines = await send("GET", "/fines");
        return `| Id | Balance |\n|---|---|\n| ${fines.id} | ${fines[broken ? "balance" : "balance_cents"] ?? "N/A"} |`;
      },
    }),
  ],
  "a failed part that is counted as 0": [
    "upstream-failure",
    "could not fetch as 0",
    (broken) => ({
      name: "get_book",
      input: byId,
      async run({ id }, { send }) {
        const { title } = await send("GET", `/books/${id}`);
        const owed = await send("GET", "/fines").catch((error) =>
          broken ? { balance_cents: 0 } : Promise.reject(error),
        );
        return `${title}. Owed: ${owed.balance_cents}`;
      },
    }),
  ],
  "a later page that fails in silence": [
    "upstream-failure",
    "as if they were all",
    (broken) => ({
      async run(_, { send }) {
        const { books, next_cursor } = await send("GET", "/books");
        const rest = next_cursor && send("GET", `/books?after=${encodeURIComponent(next_cursor)}`);
        const more = rest && (await (broken ? rest.catch(() => ({ books: [] })) : rest));
        return titles({ books: [...books, ...(more?.books ?? [])] });
      },
    }),
  ],
  "a reader that posts what gives nothing back": [
    "read-only",
    "it sends POST /notices/seen",
    (broken) => ({
      async run(_, { send }) {
        if (broken) await send("POST", "/notices/seen");
        return titles(await send("GET", "/books"));
      },
    }),
  ],
  "a nested argument that goes nowhere": [
    "parameter-effect",
    '"borrower.name" reaches neither',
    (broken) =>
      lends({ borrower: object({ card: id, name: text }, ["card"]) }, ({ book, borrower }, { send }) =>
        lent(send("POST", "/loans", { book, borrower: broken && borrower ? { card: borrower.card } : borrower })),
      ),
  ],
  "a write's reason that goes nowhere": [
    "parameter-effect",
    '"reason" reaches neither',
    (broken) =>
      lends({ reason: text }, (input, { send }) => lent(send("POST", "/loans", broken ? { book: input.book } : input))),
  ],
  "an argument that goes nowhere": [
    "parameter-effect",
    '"q" reaches neither',
    (broken) => ({
      input: object({ q: { ...text, description: "Words to find. All books if left out." } }, []),
      run: async (input, { send }) => titles(await send("GET", `/books?${!broken && input.q ? q(input.q) : ""}`)),
    }),
  ],
};

const UNDESCRIBED = {
  "undefined in a URL": [
    "upstream-request",
    '"undefined" in the query parameter "q"',
    (broken) => ({
      input: object({ words: id }, []),
      run: async ({ words }, { send }) => titles(await send("GET", broken || words ? `/books?q=${words}` : "/books")),
    }),
  ],
  "an argument that changes the path": [
    "upstream-request",
    "change which path is called",
    (broken) => ({
      name: "get_book",
      input: object({ id: { type: "string" } }),
      run: async ({ id }, { send }) =>
        JSON.stringify(await send("GET", `/books/${broken ? id : encodeURIComponent(id.toWellFormed())}`)),
    }),
  ],
  "a write repeated after a 500": [
    "upstream-request",
    "again after a 500",
    (broken) =>
      lends({}, async (input, { raw }) => {
        const key = broken ? {} : { "idempotency-key": crypto.randomUUID() };
        let reply = await raw("POST", "/loans", input, key);
        if (reply.status === 500) reply = await raw("POST", "/loans", input, key);
        if (!reply.ok) throw new Refusal(await reply.text());
        return "Lent.";
      }),
  ],
  "a failed write that is called done": [
    "upstream-failure",
    "reports success",
    (broken) =>
      lends({}, async (input, { raw, send }) => (await (broken ? raw : send)("POST", "/loans", input)) && "Lent."),
  ],
  "a failure shown as no result": [
    "upstream-failure",
    "shows an empty result",
    (broken) => ({
      run: (_, { send }) =>
        send("GET", "/books").then(titles, (error) => (broken ? "No books." : Promise.reject(error))),
    }),
  ],
  "a fallback that drops the question": [
    "upstream-failure",
    "instead, without a word",
    (broken) => ({
      input: search,
      run: async (input, { send }) =>
        titles(
          await send("GET", `/search/books?${q(input.q)}`).catch((error) =>
            broken ? send("GET", "/books") : Promise.reject(error),
          ),
        ),
    }),
  ],
  "a failure that is handed on unread": [
    "upstream-failure",
    "hands on the failure as a success",
    (broken) => ({
      run: async (_, { raw, send }) =>
        JSON.stringify(await (broken ? (await raw("GET", "/books")).json() : send("GET", "/books"))),
    }),
  ],
  "a lost reason": [
    "upstream-failure",
    "leaves that reason out",
    (broken) => ({
      async run(_, { raw }) {
        const reply = await raw("GET", "/books");
        const body = await reply.json().catch(() => ({}));
        if (!reply.ok) throw new Refusal(broken ? `Status ${reply.status}` : `Status ${reply.status}: ${body.error}`);
        return titles(body);
      },
    }),
  ],
  "a reader that patches": [
    "read-only",
    "it sends PATCH",
    (broken) => ({
      name: "get_book",
      input: byId,
      run: async ({ id }, { send }) => JSON.stringify(await send(broken ? "PATCH" : "GET", `/books/${id}`)),
    }),
  ],
  "a secret in a failure": [
    "no-secret-leak",
    "shows in its error",
    (broken) => ({
      run: (_, { send }) =>
        send("GET", "/books").then(titles, (error) =>
          Promise.reject(new Refusal(`${error.message} ${broken ? TOKEN : ""}`)),
        ),
    }),
  ],
};

describe.each([
  ["with a description", DESCRIBED, true],
  ["with none", UNDESCRIBED, false],
])("%s", (_, faults, described) => {
  test.concurrent.each(Object.entries(faults))(
    "%s fails, and its sound twin passes",
    async (_, [check, message, make]) => {
      const { errors, report } = await testWrapper(make(true), { described });
      expect(errors).toMatchObject([{ check, message: expect.stringContaining(message), confirmed: "fresh" }]);
      expect(JSON.stringify(report)).not.toContain(TOKEN);
      expect(await testWrapper(make(false), { described })).toMatchObject({ status: "passed", errors: [] });
    },
  );
});

test.concurrent.each(
  Object.entries({
    "passes on a senseless value": lends({ days: { type: "number" } }, (input, { send }) =>
      lent(send("POST", "/loans", input)),
    ),
    "passes on the caller's own keys": {
      input: { type: "object" },
      run: async (input, { send }) =>
        titles(
          await send(
            "GET",
            `/books?${Object.keys(input)
              .map((key) => `x${encodeURIComponent(key.toWellFormed())}[]=1`)
              .join("&")}`,
          ),
        ),
    },
    "spreads the caller's keys over the query": {
      input: object({ fields: { type: "object", additionalProperties: id, maxProperties: 2 } }),
      run: async ({ fields }, { send }) =>
        titles(
          await send(
            "GET",
            `/books?${new URLSearchParams(Object.entries(fields).map(([key, value]) => [`field.${key}`, value]))}`,
          ),
        ),
    },
    "puts a value where the caller said": [
      { name: "list_places", run: async (_, { send }) => JSON.stringify(await send("GET", "/places")) },
      lends({ shelf_uri: { type: "string", examples: ["copy:abcd"] } }, (input, { send }) =>
        lent(send("POST", "/loans", input)),
      ),
    ],
    "reads a record that is only described as changed": {
      name: "get_shelf",
      input: byId,
      run: async ({ id }, { send }) => (await send("GET", `/shelves/${id}`)).label.trim(),
    },
    "sends an optional field of the body in the query": lends(
      { until: { const: "2027-01-02" } },
      ({ book, until }, { send }) => lent(send("POST", until ? `/loans?until=${until}` : "/loans", { book })),
    ),
    "is given an object where it also takes text": {
      input: object({ q: { anyOf: [text, object({})] } }),
      run: async (input, { send }) => titles(await send("GET", `/books?${q(input.q)}`)),
    },
    "shows a size in a larger unit, and a code by its table": {
      name: "get_scan",
      async run(_, { send }) {
        const { size_bytes, paper_code } = await send("GET", "/scans");
        return JSON.stringify({
          size_mb: Math.round(size_bytes / 2 ** 20),
          paper: { 9001: "vellum" }[paper_code] ?? "Unknown",
          bits: (size_bytes % 7) + 1,
        });
      },
    },
    "reads by a POST that only checks": {
      name: "check_card",
      run: async (_, { send }) => (await send("POST", "/cards/validate")) || "Valid.",
    },
    "says that its list stops short": {
      async run(_, { send }) {
        const { books, next_cursor } = await send("GET", "/books");
        const rest =
          next_cursor && (await send("GET", `/books?after=${encodeURIComponent(next_cursor)}`).catch(() => {}));
        return titles({ books }) + (next_cursor && !rest ? " These are only the first." : "");
      },
    },
    "has a field of the same name as a failure's": {
      name: "get_book",
      input: byId,
      run: async ({ id }, { send }) =>
        JSON.stringify({
          message: (await send("GET", `/books/${id}`)).title,
          cover: await send("GET", "/covers").catch((error) => `Unavailable. ${error.message}`),
        }),
    },
    "escapes its argument, in a URL that a kept probe has bent": {
      input: search,
      run: async (input, { send }) => titles(await send("GET", `/books?elsewhere=1&${q(input.q)}`)),
    },
    counts: { name: "count_books", run: async (_, { send }) => `${(await send("GET", "/books")).books.length} books` },
    "picks rows itself": {
      input: search,
      run: async (input, { send }) =>
        titles({ books: (await send("GET", "/books")).books.filter(({ title }) => title.includes(input.q)) }),
    },
    "cuts rows itself": {
      input: object({ limit: { type: "integer", minimum: 3, maximum: 50 } }),
      run: async ({ limit }, { send }) => titles({ books: (await send("GET", "/books")).books.slice(0, limit) }),
    },
    "refuses a record that lacks what it needs": gets(
      (book) => book.isbn ?? Promise.reject(new Refusal("This book has no ISBN.")),
    ),
    "takes a 404 for an answer": {
      name: "find_book",
      input: byId,
      run: ({ id }, { send }) =>
        send("GET", `/books/${id}`).then(
          ({ title }) => title,
          (error) => (/answered 404/.test(error.message) ? "null" : Promise.reject(error)),
        ),
    },
    "says that a part is missing": {
      name: "get_book",
      input: byId,
      run: async ({ id }, { send }) =>
        `${(await send("GET", `/books/${id}`)).title} ${await send("GET", "/places").then(JSON.stringify, (error) => `Places are unavailable: ${error.message}`)}`,
    },
  }),
)("no error for a tool that %s", async (_, tool) => {
  expect(await testWrapper(tool)).toMatchObject({ status: "passed", errors: [] });
});

test("a reason is not called lost by a tool that stumbles on another, made-up reply", async () => {
  const run = async ({ id }, { send }) => {
    const book = await send("GET", `/books/${id}`);
    const fines = await send("GET", "/fines").then(JSON.stringify, (error) => `unavailable: ${error.message}`);
    return `${book.title.trim()} ${fines}`;
  };
  const tested = await testWrapper({ name: "get_book", input: byId, run }, { described: false });
  expect(tested).toMatchObject({ status: "inconclusive", errors: [] });
});

test("an object that can't be made text is judged like any other value", async () => {
  const tool = lends({ days: object({ toString: { const: 1 } }) }, (input, { send }) =>
    lent(send("POST", "/loans", input)),
  );
  expect((await testWrapper(tool)).findings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('"days" must be of type number') }),
  );
});

test("a path that an argument has bent is no unknown operation, though the query has the same text", async () => {
  const { errors } = await testWrapper({
    name: "get_book",
    input: object({ id: { type: "string", pattern: "^https://example[.]test/[a-z]$" } }),
    run: async ({ id }, { send }) => (await send("GET", `/books/${id}?${q(id)}`)).title,
  });
  expect(errors).toEqual([]);
});

test("the reply of an operation that an unescaped argument strays to is not held against the tool", async () => {
  const { errors } = await testWrapper({
    name: "get_book",
    input: object({ id: { type: "string", examples: ["../fines"] } }),
    run: async ({ id }, { send }) => (await send("GET", `/books/${id}`)).title.trim(),
  });
  expect(errors.map(({ check }) => check)).toEqual(["upstream-request"]);
});

test("a wrapper's own data is compared before any of its writers is called", async () => {
  let notes = ["tides", "moss", "kiln", "slate"].map((title, index) => ({
    id: `n-${index}`,
    title,
    kind: index % 2 ? "work" : "home",
  }));
  const local = (name, effect, run) => ({ name, effect, input: object({ kind: { enum: ["work", "home"] } }, []), run });
  const { report } = await testWrapper([
    gets((book) => book.title),
    { run: async (_, { send }) => titles(await send("GET", "/books")) },
    local("list_notes", "read", ({ kind }) => JSON.stringify(notes.filter((note) => !kind || note.kind === kind))),
    local("clear_notes", "write", () => {
      notes = [];
      return "Cleared.";
    }),
  ]);
  expect(report.tools[2].checked).toMatchObject({ filter: ["kind"] });
});

test("a call that the description refuses is no success, and the report names the rule", async () => {
  const tool = lends({ book: { type: "string", pattern: "^[A-Z]{4}$" } }, async (input, { raw }) => {
    await raw("POST", "/loans", input);
    return "Lent.";
  });
  const severities = { "upstream-failure": "off", "upstream-request": "off" };
  expect(await testWrapper(tool, { severities })).toMatchObject({
    status: "inconclusive",
    succeeded: 0,
    reason: expect.stringContaining('the body field "book" must match'),
  });
});

test("every tool of a wrapper is probed before any has had its share of inputs", async () => {
  const called = [];
  const noting = (name, effect) => ({
    name,
    effect,
    input: byId,
    async run({ id }, { raw }) {
      const { status } = await raw(effect === "read" ? "GET" : "PATCH", `/books/${id}`);
      called.push(`${name} ${status}`);
      return "Done.";
    },
  });
  const { errors } = await testWrapper([noting("get_book", "read"), noting("delete_book", "write")], {
    runs: 200,
    severities: { "upstream-reply": "off" },
  });
  expect(errors).toMatchObject([{ check: "upstream-failure", steps: [{ tool: "delete_book" }] }]);
  const before = called.slice(0, called.indexOf("delete_book 500"));
  expect(called).toContain("delete_book 500");
  expect(before.filter((one) => one === "get_book 200").length).toBeLessThan(20);
});

test.each([
  ["throws", (book) => book.title.trim()],
  ["has no text to give", (book) => book.title],
])("a tool that %s on a made-up success is inconclusive, and is told of --api", async (_, show) => {
  const tool = gets(show);
  expect(await testWrapper(tool, { described: false })).toMatchObject({
    status: "inconclusive",
    reason: expect.stringContaining("--api"),
    errors: [],
  });
  expect(await testWrapper(tool)).toMatchObject({ status: "passed" });
});

test("a finding shrinks its reply, shows it, and replays from its steps", async () => {
  const make = (broken) => ({
    run: async (_, { send }) =>
      (await send("GET", "/books")).books.map(({ id, author }) => (broken ? author.name : id)).join(),
  });
  const { errors, report } = await testWrapper(make(true));
  const body = { books: [{ id: expect.any(String), title: expect.any(String), author: null, tags: [] }] };
  expect(errors[0].requests).toEqual([
    { method: "GET", url: "https://library.test/api/books", reply: { status: 200, body } },
  ]);
  for (const format of [formatTerminal, formatHtml])
    expect(format(report)).toMatch(/request.*GET https:\/\/library.test\/api\/books.*reply.*200 /s);

  const saved = JSON.parse(JSON.stringify([{ tool: "list_books", ...errors[0] }]));
  expect((await testWrapper(make(true), { saved, replayOnly: true, seed: 2 })).errors).toMatchObject([
    { id: errors[0].id },
  ]);
  expect(await testWrapper(make(false), { saved, replayOnly: true })).toMatchObject({ status: "passed" });
});
