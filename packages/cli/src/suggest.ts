import { closest } from "fastest-levenshtein";

/** A sentence that names the nearest of the right spellings. */
export function didYouMean(wrong: string, right: readonly string[]): string {
  return right.length === 0 ? "There are none." : `Did you mean "${closest(wrong, right)}"?`;
}
