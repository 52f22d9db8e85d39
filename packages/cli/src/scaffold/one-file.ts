const ABOUT = ` * Counts the words in a text. Use when an exact count matters.
 *
 * @readonly`;

const BODY = `  const words = text.split(/\\s+/).filter((word) => word.length >= shortest);
  return { words: words.length };
}
`;

const NOTE = "// Remove @readonly if the tool changes anything. Each call then waits for a person's approval.\n";

const TYPESCRIPT = `interface Input {
  /**
   * The text to count.
   * @maxLength 10000
   */
  text: string;
  /**
   * Words with fewer characters are left out.
   * @integer
   * @minimum 1
   */
  shortest?: number;
}

${NOTE}/**
${ABOUT}
 * @example { "text": "one two" }
 */
export default async function run({ text, shortest = 1 }: Input) {
${BODY}`;

const JAVASCRIPT = `${NOTE}/**
${ABOUT}
 * @param {object} input
 * @param {string} input.text The text to count.
 * @param {number} [input.shortest] Words with fewer characters are left out.
 */
export default async function run({ text, shortest = 1 }) {
${BODY}`;

export const oneFileTool = (file: string): string => (file.endsWith("ts") ? TYPESCRIPT : JAVASCRIPT);
