import { codeOf, stemOf, wordsOf } from "./words.js";

const MAX_TERMS = 16;
const PREPOSITIONS = new Set("for with without in of to that from on made".split(" "));
/** What a shopper says around the thing they want. */
const FILLER = new Set([
  ...PREPOSITIONS,
  ...`a about also am an and any anything are at be buy can could do does find get got has have hello help hey hi how i
  id im is it ive like looking me much my need or our please sell should show some something thank thanks the there
  these they this us want was we what whats where which will would you your`.split(/\s+/),
]);

export interface Term {
  word: string;
  stem: string;
  /** Whether it names the thing wanted: `shirt` in "blue shirt with pockets". */
  isHead: boolean;
}

export interface Query {
  terms: Term[];
  /** What may be a whole SKU. */
  codes: string[];
}

export function parseQuery(text: string): Query {
  const words = wordsOf(text.replace(/\b(in stock|for sale|do you (carry|stock))\b/gi, " "));
  const telling = words.filter((word) => !FILLER.has(word));
  const start = words.indexOf(telling[0] ?? "");
  const end = words.findIndex((word, index) => index > start && PREPOSITIONS.has(word));
  const head = words.slice(0, end < 0 ? undefined : end).findLast((word) => !FILLER.has(word));
  const terms = [...new Set(telling.length > 0 ? telling : words)]
    .slice(0, MAX_TERMS)
    .map((word) => ({ word, stem: stemOf(word), isHead: word === head }));
  const likeCodes = text.split(/\s+/).filter((piece) => /\d|\w[-_]\w/.test(piece));
  return { terms, codes: [text, ...likeCodes.slice(0, MAX_TERMS)].map(codeOf).filter((code) => code.length > 0) };
}
