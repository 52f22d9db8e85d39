import type { ContentBlock, Fault } from "@toolpact/core";
import { printable } from "../text.js";

/** The image types that every model's API takes, by how their base64 starts. */
const SIGNATURES = new Map([
  ["image/png", /^iVBORw0KGg/],
  ["image/jpeg", /^\/9j\//],
  ["image/gif", /^R0lGOD[dl]h/],
  ["image/webp", /^UklGR.{7}RUJQ/],
]);
const HALF_A_CHARACTER = /\p{Surrogate}/u;
const ASTRAL = /[\u{10000}-\u{10ffff}]/u;

const error = (message: string): Fault => ({ check: "protocol", message });
const warning = (message: string): Fault => ({ check: "protocol", message, severity: "warning" });

/** What is valid MCP, and still fails in common clients or in the model's API behind them. */
export function unportable(blocks: ContentBlock[], result: Record<string, unknown>, input: unknown): Fault[] {
  const { structuredContent, isError } = result;
  const faults = blocks.flatMap((block) => (block.type === "image" ? (imageFault(block) ?? []) : []));
  const holdsHalf = (value: unknown): boolean => holdsText(value, HALF_A_CHARACTER);
  if ((blocks.some(({ text }) => holdsHalf(text)) || holdsHalf(structuredContent)) && !holdsHalf(input)) {
    // A cut in the caller's own text takes an unlucky input. One in the server's data happens to everyone.
    faults.push(
      (holdsText(input, ASTRAL) ? warning : error)(
        "The reply holds half of an emoji or another surrogate pair, which strict JSON parsers and models' APIs refuse. Cut text between characters.",
      ),
    );
  }
  const saysSomething = blocks.some(({ type, text }) => type !== "text" || text?.trim());
  // The harness reports the first, so errors go before warnings.
  if (saysSomething) return faults.sort((a, b) => Number("severity" in a) - Number("severity" in b));
  if (isError)
    faults.push(warning("The error has no text, so a model can't tell what to do next. Say what went wrong."));
  // An empty text block is an answer too, such as an empty file.
  else if (structuredContent !== undefined && blocks.length === 0) {
    faults.push(
      warning(
        "The result has only structuredContent, so many clients show the model nothing. Repeat its JSON in a text block.",
      ),
    );
  }
  return faults;
}

function imageFault({ data, mimeType }: ContentBlock): Fault | undefined {
  const declared = printable(String(mimeType), 80);
  const actual = [...SIGNATURES].find(([, start]) => start.test(String(data)))?.[0];
  if (actual === declared.toLowerCase()) return undefined;
  if (actual)
    return error(`An image's mimeType is "${declared}", but its data is ${actual}. Models' APIs refuse that.`);
  return warning(
    SIGNATURES.has(declared)
      ? "An image's data is not an image of its mimeType. Models' APIs refuse that."
      : `An image's mimeType is "${declared}". Only ${[...SIGNATURES.keys()].join(", ")} reach most models.`,
  );
}

/** Without recursion, since a server chooses how deep its reply is. */
function holdsText(root: unknown, pattern: RegExp): boolean {
  const rest = [root];
  while (rest.length > 0) {
    const value = rest.pop();
    if (typeof value === "string" && pattern.test(value)) return true;
    if (typeof value === "object" && value) for (const [key, inner] of Object.entries(value)) rest.push(key, inner);
  }
  return false;
}
