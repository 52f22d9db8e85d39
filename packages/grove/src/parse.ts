import { Mistake } from "./mistake.js";
import { declare, expression, members, object, quoted, WORDS } from "./parse-expression.js";
import type { DataBlock, Field, GroveFile, Name, Named, ToolDeclaration, TypeName } from "./syntax.js";
import { Tokens } from "./tokens.js";

export function parse(text: string): GroveFile {
  const tokens = new Tokens(text);
  const file: GroveFile = { tools: new Map(), types: new Map() };
  while (tokens.next.kind !== "end") {
    const keyword = tokens.keyword("tool", "type").text;
    const name = tokens.take("name", `the ${keyword}'s name`);
    if (keyword === "tool") declare(file.tools, name, () => tool(tokens, name));
    else declare(file.types, name, () => ({ fields: fields(tokens) }));
  }
  if (file.tools.size === 0) throw tokens.unexpected('a tool, as in: tool name { description "…" input {} }');
  return file;
}

function tool(tokens: Tokens, name: Name): ToolDeclaration {
  const parts: Partial<ToolDeclaration> = {};
  const data: ToolDeclaration["data"] = new Map();
  const examples: ToolDeclaration["examples"] = [];
  const sections = {
    description: () => (parts.description = quoted(tokens, "a description")),
    input: () => (parts.input = fields(tokens)),
    output: () => (parts.output = fields(tokens)),
    data: () => declare(data, dataName(tokens), () => tokens.within("{}", () => dataBlock(tokens))),
    apply: () => (parts.apply = tokens.within("{}", () => tokens.keyword("return") && expression(tokens))),
    errors: () => (parts.errors = members(tokens, () => ({ when: quoted(tokens, "when it happens") }))),
    example: () => examples.push(object(tokens)),
  };
  tokens.each("{}", () => {
    if (tokens.next.text === "tool") throw tokens.unexpected(`the "}" that ends ${name.text}`);
    const section = tokens.keyword(...(Object.keys(sections) as (keyof typeof sections)[]));
    if (section.text in parts) throw new Mistake(section, `"${section.text}" is given twice. Keep one.`);
    sections[section.text]();
  });
  const { description, input } = parts;
  if (!description?.trim())
    throw new Mistake(name, `${name.text} has no description. Add: description "When to use it"`);
  if (!input) throw new Mistake(name, `${name.text} has no input. If it takes none, add: input {}`);
  return { ...parts, description, input, data, examples };
}

function dataName(tokens: Tokens): Name {
  const name = tokens.take("name", "a name for the data, such as result");
  if (name.text !== "input" && !WORDS.has(name.text)) return name;
  throw new Mistake(name, `"${name.text}" is reserved. Choose another name, such as result.`);
}

function dataBlock(tokens: Tokens): DataBlock {
  const { text: verb, at } = tokens.keyword("query", "fetch", "invoke");
  const operation: Name[] = [];
  do operation.push(tokens.take("name", "an operation, such as orders.get_by_id"));
  while (tokens.accept("."));
  const argument = tokens.next.text === "}" ? { kind: "object" as const, at, entries: new Map() } : object(tokens);
  return { verb, operation, argument };
}

function fields(tokens: Tokens): Named<Field> {
  return members(tokens, () => {
    const marked = tokens.accept("?");
    tokens.expect(":");
    const type = typeName(tokens);
    const optional = tokens.accept("?") || marked;
    // `String? = null` says twice that the field may be left out.
    const hasDefault = tokens.accept("=") && !(optional && tokens.accept("null"));
    return {
      type,
      optional,
      fallback: hasDefault ? expression(tokens) : undefined,
      description: tokens.next.kind === "text" ? quoted(tokens, "a description") : undefined,
    };
  });
}

const LIST = "A list is written as List<Item>, and no other type has parameters.";
const MISWRITTEN = new Map([
  ["[", LIST],
  ["{", "An object's type needs a name. Declare it with type Name { … }, and write Name here."],
]);

function typeName(tokens: Tokens): TypeName {
  const shape = MISWRITTEN.get(tokens.next.text);
  if (shape) throw new Mistake(tokens.next, shape);
  const name = tokens.take("name", "a type, such as String or List<Int>");
  if (name.text === "List") return { ...name, item: tokens.within("<>", () => typeName(tokens)) };
  if (["<", "["].includes(tokens.next.text))
    throw new Mistake(
      name,
      /^(Option|Optional|Maybe|Nullable)$/.test(name.text) ? "An optional field is written as name?: Type." : LIST,
    );
  return name;
}
