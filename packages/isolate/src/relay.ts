import type { Readable } from "node:stream";

/** Text without a line break is passed on once it is this long. */
const LONGEST_LINE = 1 << 20;

/** Copies a worker's output to stderr in whole lines, so that a secret written in pieces is still masked. */
export function relay(stream: Readable | null, mask: (text: string) => string): void {
  let held = "";
  const flush = (length: number): void => {
    if (length > 0) process.stderr.write(mask(held.slice(0, length)));
    held = held.slice(length);
  };
  stream?.setEncoding("utf8").on("data", (text: string) => {
    held += text;
    flush(held.length > LONGEST_LINE ? held.length : held.lastIndexOf("\n") + 1);
  });
  stream?.on("close", () => {
    if (held) held += "\n";
    flush(held.length);
  });
}
