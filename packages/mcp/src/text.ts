import { stripVTControlCharacters } from "node:util";

/** Control characters but tab and newline, and the marks that reorder a line. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;
/** A cut falls between words, since half of a secret would get past masking. */
const LAST_WORD = /[\w+/=.~-]{1,100}$/;
const FIRST_WORD = /^[\w+/=.~-]{1,100}/;

/** A server's text, made safe to print. A long one keeps both ends: Python puts an error last, the others first. */
export function printable(text: string, limit = 8_000): string {
  const half = limit / 2;
  const clipped =
    text.length > limit
      ? `${text.slice(0, half).replace(LAST_WORD, "")} … ${text.slice(-half).replace(FIRST_WORD, "")}`
      : text;
  return stripVTControlCharacters(clipped).replace(UNPRINTABLE, "").trim();
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
