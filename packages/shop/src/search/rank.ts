import type { ProductWordsRow } from "../database/tables.js";
import type { Query, Term } from "./query.js";

/** What a word is worth in each field, whole and as the start of a longer one. */
const WEIGHTS = [
  { field: "title", whole: 6, prefix: 3.5 },
  { field: "labels", whole: 3, prefix: 1.5 },
  { field: "body", whole: 1, prefix: 0.5 },
] as const;
const BEST_IN_BODY = 1;
/** "Nightlights" are lights, more than a saddle tagged "light blue" is. */
const COMPOUND_IN_TITLE = 4;
/** "Blue cotton shirt" is better met by a linen shirt than by blue cotton socks. */
const HEAD_WEIGHT = 2.5;

export interface Ranked {
  id: string;
  /** It has the SKU asked for, or all the words outside its description. */
  isSure: boolean;
}

const holds = (words: string, word: string): boolean => ` ${words} `.includes(` ${word} `);

function worth(product: ProductWordsRow, { word, stem }: Term): number {
  const worths = WEIGHTS.map(({ field, whole, prefix }) => {
    if (holds(product[field], word) || holds(product[field], stem)) return whole;
    return word.length > 1 && ` ${product[field]}`.includes(` ${word}`) ? prefix : 0;
  });
  const endsCompound = stem.length > 3 && [word, stem].some((ending) => `${product.title} `.includes(`${ending} `));
  return Math.max(...worths, endsCompound ? COMPOUND_IN_TITLE : 0);
}

/** Orders what an engine found, so that both engines give the same answer. */
export function rank(candidates: ProductWordsRow[], { terms, codes }: Query): Ranked[] {
  const matches = candidates.map((product) => ({ product, worths: terms.map((term) => worth(product, term)) }));
  const importance = terms.map(({ isHead }, index) => {
    const share = matches.filter(({ worths }) => worths[index]).length / matches.length;
    return (isHead ? HEAD_WEIGHT : 1) * (2 - share);
  });
  return matches
    .map(({ product, worths }) => {
      const hasCode = codes.some((code) => holds(product.codes, code));
      return {
        id: product.product_id,
        isSure: hasCode || worths.every((one) => one > BEST_IN_BODY),
        hasCode: Number(hasCode),
        isThing: Number(terms.some(({ isHead }, index) => isHead && (worths[index] ?? 0) > BEST_IN_BODY)),
        hasAll: Number(worths.every(Boolean)),
        score: worths.reduce((sum, one, index) => sum + one * (importance[index] ?? 0), 0),
        // Of two titles that match alike, the shorter is more nearly what was asked for.
        length: product.title.length,
      };
    })
    .filter(({ hasCode, score }) => hasCode || score > 0)
    .sort(
      (a, b) =>
        b.hasCode - a.hasCode ||
        b.isThing - a.isThing ||
        b.hasAll - a.hasAll ||
        b.score - a.score ||
        a.length - b.length ||
        (a.id < b.id ? -1 : 1),
    );
}
