import { expect, test, vi } from "vitest";
import { groveTools } from "../src/index.js";

const toolOf = (body, bindings = {}, types = "") =>
  groveTools(`${types} tool t { description "Use it." ${body} }`, { bindings }).tools[0];
const approve = () => true;

test("later blocks use earlier results, and defaults apply", async () => {
  const tool = toolOf(
    `input { id: Id  limit: Int = 2  note?: String }
     data book { query books.get { id: input.id } }
     data more { fetch books.like { author: book.authors[0].name, page: { size: input.limit, note: input.note } } }
     apply { return { asked: more, authors: book.authors.length, list: [book.none, "x"] } }`,
    { books: { get: async ({ id }) => ({ authors: [{ name: `Author of ${id}` }] }), like: (asked) => asked } },
  );
  expect((await tool.call({ id: "b1" })).output).toStrictEqual({
    asked: { author: "Author of b1", page: { size: 2 } },
    authors: 1,
    list: [null, "x"],
  });
  expect((await tool.call({ id: 1 })).error.code).toBe("invalid_input");
});

test("without apply, the last result is cut down to what the output declares", async () => {
  const row = { name: "Ana", hash: "private", nickname: null, pets: [{ kind: "cat", chip: 7 }] };
  const tool = toolOf(
    "input {} output { name: String  nickname?: String  pets: List<Pet> } data row { query get }",
    { get: () => row },
    "type Pet { kind: String  legs: Int = 4 }",
  );
  expect((await tool.call({})).output).toStrictEqual({ name: "Ana", pets: [{ kind: "cat", legs: 4 }] });
});

test("output, data and apply are all optional", async () => {
  expect(await toolOf("input {}").call({})).toEqual({ ok: true, output: {} });
  expect((await toolOf("input {} data r { fetch get }", { get: () => [1] }).call({})).output).toEqual([1]);
});

test.each([
  [undefined, "not_found"],
  [null, "not_found"],
  [[], undefined],
  [0, undefined],
])("a query that gives %j has the error %s", async (value, code) => {
  const tool = toolOf("input {} data r { query get } apply { return { r: r } }", { get: () => value });
  expect((await tool.call({})).error?.code).toBe(code);
});

test("nothing of an actor runs until it is approved", async () => {
  const [get, send] = [vi.fn(() => ({})), vi.fn()];
  const tool = toolOf("input { n: Int = 1 } data a { query get } data b { invoke post.send }", { get, post: { send } });
  expect((await tool.call({})).error.code).toBe("approval_required");
  expect((await tool.review({})).preview).toBe('Run t, which invokes post.send, with {\n  "n": 1\n}');
  expect(get).not.toHaveBeenCalled();
  expect((await tool.call({}, { approve })).ok).toBe(true);
  expect(send).toHaveBeenCalledOnce();
});

test("an error after a write says that the write ran", async () => {
  const tool = toolOf("input {} data a { invoke send } data b { query get }", { send() {}, get() {} });
  expect((await tool.call({}, { approve })).error.message).toContain("send had already run");
});

test("a cancelled call runs no further block", async () => {
  const [cancel, send] = [new AbortController(), vi.fn()];
  const slow = vi.fn(async (_, { signal }) => {
    await new Promise((resolve) => signal.addEventListener("abort", resolve) ?? setImmediate(() => cancel.abort()));
  });
  const tool = toolOf("input {} data a { fetch slow } data b { invoke send }", { slow, send });
  expect((await tool.call({}, { approve, signal: cancel.signal })).error.code).toBe("cancelled");
  await new Promise(setImmediate);
  expect(slow).toHaveResolved();
  expect(send).not.toHaveBeenCalled();
});

test("a thrown error reaches the model only if its code is declared", async () => {
  const get = ({ code }) => Promise.reject(Object.assign(new Error("Shut until Monday."), { code }));
  const tool = toolOf('input { code: String } errors { closed "Shut." } data r { fetch get { code: input.code } }', {
    get,
  });
  expect((await tool.call({ code: "closed" })).error).toEqual({ code: "closed", message: "Shut until Monday." });
  expect((await tool.call({ code: "ENOENT" })).error).toEqual({
    code: "internal",
    message: expect.not.stringContaining("Monday"),
  });
});

test.each([[{ n: "1" }], [{}], [{ n: new Date() }]])("a result that breaks the output is caught", async (result) => {
  const tool = toolOf("input {} output { n: Int } data r { query get } apply { return { n: r.n } }", {
    get: () => result,
  });
  expect((await tool.call({})).error.code).toBe("invalid_output");
});

test("a path reaches nothing inherited", async () => {
  const tool = toolOf(
    `input { constructor?: String  bag: Bag } data r { query get }
     apply { return [input.constructor, input.bag.__proto__, r.constructor.name, r.text.length, r.list.map, r.run.name] }`,
    { get: () => ({ text: "a", list: [], run() {} }) },
  );
  expect((await tool.call({ bag: {} })).output).toEqual(Array(6).fill(null));
});

test("a class's methods are operations, and keep their this", async () => {
  class Counter {
    #count = 41;
    next() {
      return { count: ++this.#count };
    }
  }
  const tool = toolOf("input {} data r { fetch counter.next }", { counter: new Counter() });
  expect((await tool.call({})).output).toEqual({ count: 42 });
});

test("semicolons, quoted keys and a null default are read as their writer means them", async () => {
  const tool = toolOf('input { a: Int; b: Int? = null; } apply { return { "x-a": input.a; b: input.b }; }');
  expect((await tool.call({ a: 1 })).output).toStrictEqual({ "x-a": 1 });
});
