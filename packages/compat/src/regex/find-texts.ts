import { CharBase, type CharSet } from "refa";
import { Automaton, acceptsEnd, join, keyOf, not, type State } from "./automaton.js";

type Pattern = Pick<RegExp, "source" | "ignoreCase">;

export interface TextQuery {
  matching: Pattern[];
  avoiding: Pattern[];
  minLength: number;
  maxLength: number;
}

const MAX_STATES = 4_000;
const MAX_VISITS = 500_000;
const READABLE = Array.from("a0A-_. /:@", (char) => char.charCodeAt(0));

/** The shortest texts that meet a query, up to `count`. An empty list proves there is none; `undefined` proves nothing. */
export function findTexts(query: TextQuery, count: number): string[] | undefined {
  const found: string[] = [];
  try {
    for (const text of search(query)) if (found.push(text) === count) break;
  } catch {
    // The patterns are not regular, or too large to search.
    if (found.length === 0) return undefined;
  }
  return found;
}

function* search({ matching, avoiding, minLength, maxLength }: TextQuery): Generator<string> {
  if (minLength > maxLength) return;
  const automaton = new Automaton();
  const start = join("and", [
    ...matching.map((pattern) => automaton.start(pattern)),
    ...avoiding.map((pattern) => not(automaton.start(pattern))),
  ]);
  const alphabet = alphabetOf(automaton.charSets);
  const moves = new Map<string, [char: string, next: State][]>();
  const visited = new Set<string>();
  let layer = new Map([[keyOf(start), { state: start, text: "" }]]);

  for (let length = 0, visits = 0; length <= maxLength && layer.size > 0; length++) {
    const longer: typeof layer = new Map();
    for (const [key, { state, text }] of layer) {
      if (length >= minLength) {
        // Once texts are long enough, a second visit to a state can reach nothing new.
        if (visited.has(key)) continue;
        visited.add(key);
        if (acceptsEnd(state)) yield text;
      }
      if (moves.size > MAX_STATES || visits++ > MAX_VISITS) throw new Error("The search is too large.");
      const onward =
        moves.get(key) ?? alphabet.map((char) => [String.fromCodePoint(char), automaton.read(state, char)]);
      moves.set(key, onward);
      for (const [char, next] of onward) {
        if (next !== false && !longer.has(keyOf(next))) longer.set(keyOf(next), { state: next, text: text + char });
      }
    }
    layer = longer;
  }
}

/** One character for each group that the patterns can't tell apart, the most readable first. */
function alphabetOf(charSets: CharSet[]): number[] {
  const order = (char: number): number =>
    READABLE.includes(char) ? READABLE.indexOf(char) : char > 32 && char < 127 ? char : 127 + char;
  const choose = (set: CharSet): number =>
    [...READABLE.filter((char) => set.has(char)), ...set.ranges.map(({ min }) => min)].reduce((best, char) =>
      order(char) < order(best) ? char : best,
    );
  const chosen = new CharBase(charSets).sets.map(choose).sort((a, b) => order(a) - order(b));
  return chosen.length > 0 ? chosen : READABLE.slice(0, 1);
}
