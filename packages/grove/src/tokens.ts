import { Mistake, suggest } from "./mistake.js";

const MAX_LENGTH = 200_000;
const MAX_NAME_LENGTH = 128;
export const MAX_DEPTH = 32;

const PATTERNS = {
  // Commas and semicolons are optional everywhere, so they count as space.
  space: /[\s,;]+|(?:\/\/|#).*|\/\*[\s\S]*?\*\//y,
  name: /[A-Za-z_]\w*/y,
  number: /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?!\w)/y,
  text: /"(?:[^"\\\n]|\\.)*"/y,
  mark: /[{}[\]<>:=?.]/y,
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];

export interface Token {
  kind: keyof typeof PATTERNS | "end";
  text: string;
  at: number;
}

/** Reads a file's tokens one at a time, so that the first mistake is the one reported. */
export class Tokens {
  readonly #text: string;
  #next: Token;
  #end = 0;
  #depth = 0;

  constructor(text: string) {
    if (text.length > MAX_LENGTH) {
      throw new Mistake({ at: 0 }, `The file is over the limit of ${MAX_LENGTH} characters. Split it.`);
    }
    this.#text = text;
    this.#next = scan(text, 0);
  }

  get next(): Token {
    return this.#next;
  }

  /** Whether the next token touches the last, which tells `a[0]` from `a [0]`. */
  get touches(): boolean {
    return this.#next.at === this.#end;
  }

  advance(): Token {
    const token = this.#next;
    this.#end = token.at + token.text.length;
    this.#next = scan(this.#text, this.#end);
    return token;
  }

  accept(text: string): boolean {
    return this.#next.text === text && Boolean(this.advance());
  }

  expect(mark: string): void {
    if (!this.accept(mark)) throw this.unexpected(`"${mark}"`);
  }

  take(kind: Token["kind"], wanted: string): Token {
    if (this.#next.kind !== kind) throw this.unexpected(wanted);
    return this.advance();
  }

  keyword<Word extends string>(...words: Word[]): Token & { text: Word } {
    const token = this.take("name", words.map((word) => `"${word}"`).join(" or "));
    if (words.includes(token.text as Word)) return token as Token & { text: Word };
    throw new Mistake(token, `"${token.text}" can't stand here. ${suggest(token.text, words)}`);
  }

  /** Reads what stands between a pair of marks. */
  within<Value>([open = "", close = ""]: string, read: () => Value): Value {
    const start = this.#next;
    this.expect(open);
    if (++this.#depth > MAX_DEPTH) throw new Mistake(start, `This is over ${MAX_DEPTH} levels deep. Flatten it.`);
    const value = read();
    if (this.#next.kind === "end") throw new Mistake(start, `This "${open}" is never closed. Add its "${close}".`);
    this.expect(close);
    this.#depth--;
    return value;
  }

  each<Item>(pair: string, read: () => Item): Item[] {
    return this.within(pair, () => {
      const items: Item[] = [];
      while (this.#next.text !== pair[1] && this.#next.kind !== "end") items.push(read());
      return items;
    });
  }

  unexpected(wanted: string): Mistake {
    const { kind, text } = this.#next;
    const found = { end: "the end of the file", text: "text in quotes" }[kind as string] ?? `"${text.slice(0, 40)}"`;
    return new Mistake(this.#next, `Expected ${wanted}, but found ${found}.`);
  }
}

function scan(source: string, from: number): Token {
  for (let at = from; at < source.length; ) {
    const token = tokenAt(source, at);
    if (token.kind !== "space") return token;
    at += token.text.length;
  }
  return { kind: "end", text: "", at: source.trimEnd().length };
}

function tokenAt(source: string, at: number): Token {
  for (const kind of KINDS) {
    PATTERNS[kind].lastIndex = at;
    const text = PATTERNS[kind].exec(source)?.[0];
    if (text === undefined) continue;
    if (kind !== "name" || text.length <= MAX_NAME_LENGTH) return { kind, text, at };
    throw new Mistake({ at }, `This name is over ${MAX_NAME_LENGTH} characters. Shorten it.`);
  }
  throw new Mistake({ at }, explainStray(source.slice(at, at + 2)));
}

const CURES: [RegExp, string][] = [
  [/[\p{L}\p{N}$-]/u, 'A name holds ASCII letters, digits and "_", and no digit first.'],
  [/[()]/, "Arguments go in braces, as in orders.get { id: input.id }. There are no other calls."],
  [
    /[+*/%&|]/,
    "There are no operators or unions. Compute a value in a binding, or give a type in the bindings' types.",
  ],
  [/!/, 'Remove it: a field is required unless it has "?" or a default.'],
];

function explainStray(start: string): string {
  const [character = ""] = start;
  if (character === '"') return "This text is never closed. End it with a double quote on the same line.";
  if (start === "/*") return 'This comment is never closed. End it with "*/".';
  if (/['`‘’“”]/.test(character)) return 'Text goes in straight double quotes, as in "this".';
  const cure = CURES.find(([pattern]) => pattern.test(character))?.[1] ?? "Remove it.";
  return `${JSON.stringify(character)} can't stand here. ${cure}`;
}
