// A small library's catalogue, in each of the layouts that servers use, with one fault or one quirk at a time.
import { integer, object, refuse, say, string, tool, writer } from "./tools.js";

const entries = (row) => Object.entries(row).filter(([, value]) => value !== undefined);
const blocks = (...texts) => say("", { content: texts.map((text) => ({ type: "text", text })) });
const footer = (next) => (next ? [`Next cursor: ${next}`] : []);
const lines = (rows, next, row, between = "\n") =>
  say(rows.length > 0 ? [`Found ${rows.length} books:`, ...rows.map(row), ...footer(next)].join(between) : "No books.");
const pairs = (row, lead = "") =>
  entries(row)
    .map(([key, value]) => `${lead}${key}: ${value}`)
    .join("\n");
const inline = ({ title, ...row }) =>
  `**${title}** (${entries(row)
    .map(([key, value]) => `${key}: ${value}`)
    .join(", ")})`;
const COLUMNS = ["id", "title", "genre", "pages", "published", "blurb"];

export const layouts = {
  structured: { many: (books, next) => ({ books, next_cursor: next ?? null }), one: (book) => ({ book }) },
  "JSON in text": {
    many: (rows, nextCursor) =>
      say(`Here they are:\n\`\`\`json\n${JSON.stringify({ data: rows, page: { nextCursor } }, null, 2)}\n\`\`\``),
    one: (row) => say(JSON.stringify(row)),
  },
  "one block a row": {
    many: (rows, next) => blocks(...rows.map((row) => JSON.stringify(row)), ...footer(next)),
    one: (row) => say(JSON.stringify(row)),
  },
  "Markdown list": {
    many: (rows, next) => lines(rows, next, (row, index) => `${index + 1}. ${inline(row)}`),
    one: (row) => say(inline(row)),
  },
  "Markdown table": {
    many: (rows, next) =>
      say(
        [COLUMNS, COLUMNS.map(() => "---"), ...rows.map((row) => COLUMNS.map((key) => row[key] ?? ""))]
          .map((cells) => `| ${cells.join(" | ")} |`)
          .concat("", footer(next))
          .join("\n"),
      ),
    one: (row) => say(pairs(row, "- ")),
  },
  "key: value blocks": {
    many: (rows, next) => lines(rows, next, (row) => pairs(row), "\n\n"),
    one: (row) => say(pairs(row)),
  },
  "headed sections": {
    many: (rows, next) => lines(rows, next, ({ title, ...row }) => `## ${title}\n${pairs(row, "- ")}`, "\n\n"),
    one: ({ title, ...row }) => say(`# ${title}\n\n${pairs(row)}`),
  },
};

const GENRES = ["crime", "poetry", "travel"];
const TITLES = [
  "Winter Harbour",
  "Amber Roads",
  "Quiet Engines",
  "Paper Lanterns",
  "Distant Orchard",
  "Little Rivers",
  "Stone Letters",
];
const optional = (properties) => object(properties, []);
const text = { ...string, minLength: 1, maxLength: 40 };
const fields = {
  title: text,
  genre: { enum: GENRES },
  pages: integer(1, 900),
  published: { ...string, format: "date" },
  blurb: text,
};

export function library({ layout = "structured", fault = "", empty = false } = {}) {
  const { many, one } = layouts[layout];
  const has = (name) => fault === name;
  let books = (empty ? [] : TITLES).map((title, index) => ({
    id: `bk-${index + 1}`,
    title,
    genre: GENRES[index % 3],
    pages: 100 + ((index * 170) % 400),
    published: `20${10 + ((index * 5) % 7)}-06-15`,
    blurb: "Well liked",
  }));
  let count = books.length;
  const find = (id) => books.find((book) => book.id === id);
  const shown = (book) => Object.fromEntries(entries(book));

  function list({ genre, min_pages, published_after, sort_by, direction, limit = 20, cursor = "at0" }) {
    const tests = [
      genre && !has("filter ignored") && ((book) => (book.genre === genre) !== has("filter inverted")),
      min_pages && ((book) => (has("bound excludes") ? book.pages > min_pages : book.pages >= min_pages)),
      published_after && !has("date ignored") && ((book) => book.published > published_after),
    ].filter(Boolean);
    let rows = books.filter((book) =>
      tests[has("filters joined by or") && tests.length > 0 ? "some" : "every"]((test) => test(book)),
    );
    const sign = direction === "desc" && !has("direction ignored") ? -1 : 1;
    const compare = (a, b) => (a[sort_by] === b[sort_by] ? 0 : (a[sort_by] ?? 0) > (b[sort_by] ?? 0) ? sign : -sign);
    if (sort_by && !has("sort ignored")) rows = rows.toSorted(compare);
    if (!/^at\d+$/.test(cursor)) return refuse("That is no cursor.");
    const start = Number(cursor.slice(2));
    const end = start + limit;
    const next = end + Number(has("page skips")) - Number(has("page repeats") && limit > 1);
    const page = rows.slice(start, end + Number(has("limit off by one")));
    return many(page.map(shown), end + Number(has("last row lost")) < rows.length ? `at${next}` : undefined);
  }

  const missing = (id) =>
    has("failure unflagged") ? say(`Buch ${id} gibt es hier nicht`) : refuse(`Buch ${id} gibt es hier nicht`);
  const book_id = { ...string, description: "The book's id" };
  return [
    tool(
      "list_books",
      optional({
        genre: { enum: GENRES, description: "Only books of this genre" },
        min_pages: { ...integer(1, 900), description: "Only books with at least this many pages" },
        published_after: fields.published,
        sort_by: { enum: ["pages", "published"] },
        direction: { enum: ["asc", "desc"] },
        limit: integer(1, 50),
        cursor: string,
      }),
      list,
    ),
    tool("get_book", object({ book_id }), ({ book_id }) =>
      find(book_id) ? one(shown(find(book_id))) : missing(book_id),
    ),
    writer("add_book", object(fields, ["title"]), (input) => {
      const book = { id: `bk-${++count}`, genre: "crime", pages: 1, published: "2001-01-01", ...input };
      books.push({ ...book, ...(has("field dropped") && { genre: "crime" }) });
      return say(`Added ${book.id}`);
    }),
    writer("update_book", object({ book_id, ...fields }, ["book_id"]), ({ book_id, ...changes }) => {
      if (!find(book_id)) return refuse("No such book.");
      const flipped = ({ pages }) => has("update flips a sign") && { pages: -Math.abs(pages) };
      if (has("update ignored")) delete changes.pages;
      for (const book of has("update spreads") ? books : [find(book_id)])
        Object.assign(book, has("update wipes") && { blurb: undefined }, flipped(book), changes);
      return say("Saved.");
    }),
    writer("delete_book", object({ book_id }), ({ book_id }) => {
      const doomed = find(book_id);
      if (!doomed) return refuse("No such book.");
      if (!has("delete ignored")) books = has("delete spreads") ? [] : books.filter((book) => book !== doomed);
      return say("Deleted.");
    }),
  ];
}

/** For each fault, the tool and the check that should be blamed. */
export const faults = {
  "filter ignored": "list_books filter",
  "filter inverted": "list_books filter",
  "filters joined by or": "list_books filter",
  "bound excludes": "list_books filter",
  "date ignored": "list_books filter",
  "sort ignored": "list_books order",
  "direction ignored": "list_books order",
  "limit off by one": "list_books limit",
  "page skips": "list_books paging",
  "page repeats": "list_books paging",
  "last row lost": "list_books paging",
  "failure unflagged": "get_book error-flag",
  "field dropped": "add_book read-back",
  "update ignored": "update_book read-back",
  "update wipes": "update_book read-back",
  "update spreads": "update_book read-back",
  "delete ignored": "delete_book read-back",
  "delete spreads": "delete_book read-back",
  "update flips a sign": "update_book read-back",
};
