import { type CharSet, type Element, JS, type NoParent, visitAst } from "refa";

/** What is left of a pattern to match: an element that has been repeated `count` times, then the rest. */
interface Rest {
  id: number;
  element: NoParent<Element>;
  count: number;
  next: Rest | undefined;
}

/** A condition on the text that is still to come. Equal conditions have equal keys. */
export type State =
  | boolean
  | { key: string; op: "and" | "or"; parts: State[] }
  | { key: string; op: "not"; of: State }
  | { key: string; op: "read"; chars: CharSet; next: Rest | undefined };

export const keyOf = (state: State): string => (typeof state === "boolean" ? String(state) : state.key);

export function not(state: State): State {
  if (typeof state === "boolean") return !state;
  return state.op === "not" ? state.of : { key: `!${state.key}`, op: "not", of: state };
}

export function join(op: "and" | "or", states: State[]): State {
  const neutral = op === "and";
  if (states.includes(!neutral)) return !neutral;
  const flat = states.flatMap((state) => (typeof state === "boolean" ? [] : state.op === op ? state.parts : [state]));
  const distinct = new Map(flat.map((state) => [keyOf(state), state]));
  const parts = [...distinct.values()];
  return parts.length > 1 ? { key: `${op}(${[...distinct.keys()].sort()})`, op, parts } : (parts[0] ?? neutral);
}

export function acceptsEnd(state: State): boolean {
  if (typeof state === "boolean") return state;
  if (state.op === "read") return false;
  if (state.op === "not") return !acceptsEnd(state.of);
  return state.op === "and" ? state.parts.every(acceptsEnd) : state.parts.some(acceptsEnd);
}

/**
 * Runs patterns by their derivatives, which unlike a plain NFA takes complement and lookahead in its stride.
 * Throws on a back-reference, and on a lookbehind of more than one character.
 */
export class Automaton {
  readonly charSets: CharSet[] = [];
  readonly #rests = new Map<NoParent<Element>, Map<string, Rest>>();
  #size = 0;

  /** The condition that a text holds a match of the pattern. */
  start({ source, ignoreCase }: Pick<RegExp, "source" | "ignoreCase">): State {
    const literal = { source: `[^]*(?:${source})`, flags: ignoreCase ? "iu" : "u" };
    const { expression } = JS.Parser.fromLiteral(literal).parse({ maxBackreferenceWords: 0, backreferences: "throw" });
    visitAst(expression, { onCharacterClassEnter: ({ characters }) => void this.charSets.push(characters) });
    return this.#either(expression.alternatives, undefined, undefined, []);
  }

  read(state: State, char: number): State {
    if (typeof state === "boolean") return state;
    if (state.op === "read") return state.chars.has(char) && this.#expand(state.next, char, []);
    if (state.op === "not") return not(this.read(state.of, char));
    return join(
      state.op,
      state.parts.map((part) => this.read(part, char)),
    );
  }

  /** Follows every step that reads nothing. `open` holds the loops on the way, which may not go round empty. */
  #expand(rest: Rest | undefined, previous: number | undefined, open: Rest[]): State {
    if (!rest) return true;
    if (open.includes(rest)) return false;
    const { id, element, count, next } = rest;
    switch (element.type) {
      case "CharacterClass":
        return { key: String(id), op: "read", chars: element.characters, next };
      case "Alternation":
        return this.#either(element.alternatives, next, previous, open);
      case "Quantifier": {
        const { alternatives, min, max } = element;
        const again = this.#rest(element, Number.isFinite(max) ? count + 1 : Math.min(count + 1, min), next);
        return join("or", [
          count >= min && this.#expand(next, previous, open),
          count < max && this.#either(alternatives, again, previous, [...open, rest]),
        ]);
      }
      case "Assertion": {
        const { kind, alternatives, negate } = element;
        const seen =
          kind === "ahead" ? this.#either(alternatives, undefined, previous, []) : follows(alternatives, previous);
        return join("and", [negate ? not(seen) : seen, this.#expand(next, previous, open)]);
      }
      default:
        throw new Error("The pattern is not regular.");
    }
  }

  #either(alternatives: Alternatives, next: Rest | undefined, previous: number | undefined, open: Rest[]): State {
    const rests = alternatives.map(({ elements }) =>
      elements.reduceRight<Rest | undefined>((after, element) => this.#rest(element, 0, after), next),
    );
    return join(
      "or",
      rests.map((rest) => this.#expand(rest, previous, open)),
    );
  }

  #rest(element: NoParent<Element>, count: number, next: Rest | undefined): Rest {
    const known = this.#rests.get(element) ?? new Map<string, Rest>();
    const key = `${count} ${next?.id}`;
    const rest = known.get(key) ?? { id: this.#size++, element, count, next };
    this.#rests.set(element, known.set(key, rest));
    return rest;
  }
}

type Alternatives = { elements: NoParent<Element>[] }[];

/** The parser spells `^` and `\b` as lookbehinds of one character. */
function follows(alternatives: Alternatives, previous: number | undefined): boolean {
  return alternatives.some(({ elements: [only, ...others] }) => {
    if (only?.type !== "CharacterClass" || others.length > 0) throw new Error("The lookbehind is too long.");
    return previous !== undefined && only.characters.has(previous);
  });
}
