import { mask, note } from "./output.js";

/** Readies this process for tools that run in it: what they print is masked and sent to stderr, and a stray error is logged. */
export function hostTools(): { releaseStdout(): void } {
  const { stdout, stderr } = process;
  const [toStdout, toStderr] = [stdout.write, stderr.write.bind(stderr) as (...args: unknown[]) => boolean];
  stderr.write = (text: unknown, ...rest: unknown[]): boolean =>
    toStderr(typeof text === "string" ? mask(text) : text, ...rest);
  stdout.write = stderr.write;
  // With nobody reading stderr, logging the failure to write there would never end.
  stderr.on("error", () => {});
  process.on("uncaughtException", (error: unknown) =>
    note(`Uncaught ${(error instanceof Error && error.stack) || error}`),
  );
  return {
    releaseStdout() {
      stdout.write = toStdout;
    },
  };
}
