import { Mistake } from "./mistake.js";
import type { Expression, Name, Named } from "./syntax.js";
import type { Tokens } from "./tokens.js";

export const WORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function expression(tokens: Tokens): Expression {
  const { kind, text, at } = tokens.next;
  if (text === "{") return object(tokens);
  if (text === "[") return { kind: "list", at, items: tokens.each("[]", () => expression(tokens)) };
  if (kind === "text") return { kind: "literal", at, value: quoted(tokens, "text") };
  if (kind === "number") {
    const value = Number(tokens.advance().text);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return { kind: "literal", at, value };
    throw new Mistake({ at }, "This number is too large to be kept exactly. Write it as text.");
  }
  const root = tokens.take("name", "a value, such as input.id, 10 or true");
  const word = WORDS.get(root.text);
  return word === undefined ? { kind: "path", at, root, steps: steps(tokens) } : { kind: "literal", at, value: word };
}

export function object(tokens: Tokens): Expression {
  const { at } = tokens.next;
  const entry = (): { value: Expression } => {
    tokens.expect(":");
    return { value: expression(tokens) };
  };
  return { kind: "object", at, entries: members(tokens, entry, { quotedKeys: true }) };
}

function steps(tokens: Tokens): Name[] {
  const index = (): Name => {
    if (!/^\d+$/.test(tokens.next.text)) throw tokens.unexpected("an index, such as 0");
    return tokens.advance();
  };
  const found: Name[] = [];
  while (tokens.next.text === "." || (tokens.next.text === "[" && tokens.touches)) {
    found.push(tokens.accept(".") ? tokens.take("name", "a field's name") : tokens.within("[]", index));
  }
  return found;
}

export function quoted(tokens: Tokens, wanted: string): string {
  const token = tokens.take("text", `${wanted} in double quotes`);
  try {
    return JSON.parse(token.text.replaceAll("\t", "\\t"));
  } catch {
    throw new Mistake(token, "This text holds a control character or an unknown escape. Write a backslash as \\\\.");
  }
}

/** Reads `{ name … name … }`, where `read` takes what follows each name. */
export function members<Member>(tokens: Tokens, read: () => Member, { quotedKeys = false } = {}): Named<Member> {
  const named: Named<Member> = new Map();
  const key = (): Name => {
    const { kind, at } = tokens.next;
    return quotedKeys && kind === "text" ? { text: quoted(tokens, "a key"), at } : tokens.take("name", 'a name or "}"');
  };
  tokens.each("{}", () => declare(named, key(), read));
  return named;
}

export function declare<Member>(named: Named<Member>, name: Name, read: () => Member): void {
  if (named.has(name.text)) throw new Mistake(name, `"${name.text}" is given twice. Rename or remove one.`);
  if (name.text === "__proto__") throw new Mistake(name, '"__proto__" is reserved. Choose another name.');
  named.set(name.text, { ...read(), name });
}
