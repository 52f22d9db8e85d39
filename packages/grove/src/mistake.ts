import { closest, distance } from "fastest-levenshtein";

const CONTEXT_CHARACTERS = 80;
const MAX_LISTED = 12;

/** A mistake in a Grove file. Its message gives the place, the source line and a suggestion. */
export class GroveError extends Error {
  override readonly name = "GroveError";

  constructor(
    message: string,
    /** Both count from 1. */
    readonly line: number,
    readonly column: number,
  ) {
    super(message);
  }
}

/** What the stages throw, or list as a warning. They know an offset in the text, and nothing of files or lines. */
export class Mistake {
  constructor(
    readonly place: { at: number },
    readonly message: string,
  ) {}

  locate(text: string, file: string): GroveError {
    const lines = text.slice(0, this.place.at).split("\n");
    const before = [...(lines.at(-1) ?? "")];
    const [after = ""] = text.slice(this.place.at, this.place.at + CONTEXT_CHARACTERS).split("\n");
    const lead = before.slice(-CONTEXT_CHARACTERS).join("");
    const [line, column] = [lines.length, before.length + 1];
    const message = [
      `${file}:${line}:${column}: ${this.message}`,
      `  ${line} | ${lead}${after}`,
      `  ${" ".repeat(String(line).length)} | ${lead.replace(/[^\t]/gu, " ")}^`,
    ].join("\n");
    return new GroveError(message.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, "\uFFFD"), line, column);
  }
}

export function nearest(wrong: string, right: string[]): string | undefined {
  const folded = right.map((name) => name.toLowerCase());
  const best = closest(wrong.toLowerCase(), folded);
  const allowed = Math.min(wrong.length - 1, Math.max(2, wrong.length / 3));
  const isNear = best !== undefined && distance(wrong.toLowerCase(), best) <= allowed;
  return isNear ? right[folded.indexOf(best)] : undefined;
}

/** A sentence that names the nearest right spelling, or else the choices. */
export function suggest(wrong: string, choices: Iterable<string>): string {
  const right = [...choices];
  const near = nearest(wrong, right);
  if (near) return `Did you mean "${near}"?`;
  if (right.length === 0) return "There are none, so add it.";
  return `Use one of: ${right.slice(0, MAX_LISTED).join(", ")}${right.length > MAX_LISTED ? ", …" : "."}`;
}
