import { CommanderError } from "commander";
import { program } from "./program.js";

const WRONG_USAGE = 2;

// A reader such as `head` may leave before we finish.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    const { reportError } = await import("./output.js");
    reportError(error);
    process.exitCode = WRONG_USAGE;
  }
}
