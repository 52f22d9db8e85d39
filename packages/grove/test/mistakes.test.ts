import fc from "fast-check";
import { expect, test } from "vitest";
import { GroveError, groveTools } from "../src/index.js";

const options = {
  file: "shop.grove",
  bindings: { orders: { get_by_id: (argument) => argument } },
  types: { Size: { enum: ["S", "M"] }, Broken: { type: "nothing" } },
};
const tool = (body) => `tool t {\n  description "Use it."\n  ${body}\n}`;

function mistakeIn(source, given: object = options): GroveError {
  try {
    groveTools(source, given);
  } catch (error) {
    if (error instanceof GroveError) return error;
    throw error;
  }
  throw new Error("There was no mistake.");
}

test("a mistake has its place, its source line and a suggestion", () => {
  const source = tool("input { order_id: Id }\n\tapply { return { id: input.orderId } }").replaceAll("\n", "\r\n");
  expect(mistakeIn(source).message.split("\n")).toEqual([
    'shop.grove:4:29: input has no field "orderId". Did you mean "order_id"?',
    "  4 | \tapply { return { id: input.orderId } }",
    "    | \t                           ^",
  ]);
});

// "§" marks where the mistake is.
test.each([
  ["input {} data r { query orders.§get_byid {} }", 'Did you mean "get_by_id"?'],
  ["input {} data r { query §order.get_by_id {} }", 'Did you mean "orders"?'],
  ["input {} data r { query §orders {} }", "Use one of: orders.get_by_id."],
  ["input {} data r { query orders.§constructor {} }", "no operation"],
  ["input {} data r { query orders.get_by_id.§call {} }", "no operation"],
  ["input {} data r { §querry orders.get_by_id {} }", 'Did you mean "query"?'],
  ["input {} data a { query x { id: §b.id } } data b { query x }", "nor a data block above"],
  ["input {} data §input { query x }", "reserved"],
  ['input { n: Int = §"10" }', 'The default of "n" must be of type Int, but this is "10"'],
  ["input { n: Int = §1.5 }", "must be of type Int"],
  ["input { n: String = §null }", "must be of type String"],
  ["input { n: §{ a: Int } }", "Declare it with type"],
  ["input { n: §[Int] }", "List<Item>"],
  ["input { n: §Optional<Int> }", "name?: Type"],
  ["input { n: Int§! }", "required unless"],
  ["input {} data r { query orders.get_by_id§(1) }", "Arguments go in braces"],
  ["input {} apply { return 1 §+ 2 }", "no operators"],
  ['input {} apply { return { §"__proto__": 1 } }', "reserved"],
  ['input { n: Id = §"" }', "must be of type Id"],
  ["input { n: List<Int> = [1 §true] }", "Each item of List<Int>"],
  ['input { n: Size = §"XL" }', "must be of type Size"],
  ["input { n: String = §open }", 'write "open" in double quotes'],
  ["input { n: Decimal = §1e999 }", "too large"],
  ["input { n: §Broken }", "type Broken can't be used"],
  ["input { n: §Array<Int> }", "List<Item>"],
  ["input { n: Int §n: Int }", "given twice"],
  ["input { §__proto__: Int }", "reserved"],
  ["input { n §Int }", 'Expected ":"'],
  ["input {} §input {}", "given twice"],
  ["input {} §ouput {}", 'Did you mean "output"?'],
  ["input {} output { a: Int b: Int } apply { return §{ a: 1 } }", 'misses the field "b" of output'],
  ["input {} output { total: Int } apply { return { §totl: 1 } }", 'Did you mean "total"?'],
  ["input { a: Decimal } output { a: Int } apply { return { a: §input.a } }", "this is of type Decimal"],
  ["input {} output { a: Int } apply { return §[] }", "this is a list"],
  ["input { a: Int } output { a: Int b: Int } apply { return §input }", 'misses the field "b" of output'],
  ["input { a: Int } apply { return input.§constructor }", "Use one of: a."],
  ["input { a: Int } apply { return input.a.§b }", "It is of type Int"],
  ["input { a: List<Int> } apply { return input.a.§first }", "such as [0]"],
  ["input { a: Int } example { §b: 1 }", "input has no field"],
  ['input { a: Int §"open }', "never closed"],
  ["input { a: Int §“curly” }", "straight double quotes"],
  ['input { a: Int §"C:\\path" }', "Write a backslash"],
  ["input {} §/* open", "never closed"],
  ["input {} §tool u {", 'the "}" that ends t'],
  [`input {} apply { return ${"[".repeat(30)}§${"[".repeat(50_000)}`, "over 32 levels"],
])("mistake %#", (body, words) => {
  const { line, column, message } = mistakeIn(tool(body.replace("§", "")));
  expect(message).toContain(words);
  expect([line, column]).toEqual([3, body.indexOf("§") + 3]);
});

const chain = (count, fields) =>
  Array.from({ length: count }, (_, n) => `type T${n} { ${fields(`T${n + 1}`)} }`).join(" ");

test.each([
  ["// nothing", "Expected a tool"],
  ["tool t { input {} }", "has no description"],
  ['tool t { description "a" }', "has no input"],
  ['tool t { description "a" input {}', "never closed"],
  [tool("input {}").repeat(2), "given twice"],
  [`type Int {} ${tool("input {}")}`, "built-in"],
  [" ".repeat(200_001), "over the limit"],
  [chain(40, (next) => `a: ${next}`) + tool("input { a: T0 }"), "over 32 levels"],
  [chain(25, (next) => `a: ${next} b: ${next}`) + tool("input { a: T0 }"), "500000 characters"],
  [chain(9, (next) => `a: ${next} "${"x".repeat(9000)}" b: ${next}`) + tool("input { a: T0 }"), "500000 characters"],
])("whole-file mistake %#", (source, words) => {
  expect(mistakeIn(source).message).toContain(words);
});

test("an operation without bindings says how to give them", () => {
  expect(mistakeIn(tool("input {} data r { query a.b }"), {}).message).toContain("--bindings");
});

test("any text gives tools or a GroveError, and nothing else", async () => {
  const words = `type Line { sku : Id size ? : Size = "S" more : List < Line > = [ ] }
    tool t { description "Use it." input { id : Id "Which" n : Int = 2 line ? : Line } output { id : Id lines : List < Line > }
    errors { closed "Shut." } example { id : "a" } data r { query orders . get_by_id { id : input . id } }
    apply { return { id : r . id lines : [ { sku : input . id } ] } } }`.split(/\s+/);
  const word = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.constantFrom(...words, "", "constructor", "__proto__", "null", "Broken", "/*", "\n", '"'),
    },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
  );
  const edited = fc
    .array(fc.tuple(fc.nat(words.length - 1), word), { maxLength: 3 })
    .map((edits) => edits.reduce((all, [index, text]) => all.with(index, text), words).join(" "));
  const anyText = fc.oneof(
    edited,
    fc.string({ unit: "binary" }),
    fc.array(word).map((all) => all.join(" ")),
  );
  const seen = { tools: 0, mistakes: 0 };
  const property = fc.asyncProperty(anyText, async (source) => {
    try {
      const [first] = groveTools(source, options).tools;
      expect((await first.invoke({ id: "a" })).kind).not.toBe("crashed");
      seen.tools++;
    } catch (error) {
      if (!(error instanceof GroveError)) throw error;
      expect(error.message).toMatch(/^shop\.grove:\d+:\d+: .+\n {2}\d+ \| .*\n +\| \s*\^$/s);
      seen.mistakes++;
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 1000 });
  expect(Math.min(seen.tools, seen.mistakes)).toBeGreaterThan(30);
});
