import process from "node:process";
import { inspect } from "node:util";
import type { ToHost } from "../protocol.js";

/** A module's mistake, whose message is whole without a stack trace. */
export class LoadError extends Error {}

// A tool that finds `process.send` may take the host for its own parent, as process managers' clients do.
const transmit = process.send?.bind(process) as (message: ToHost, sent: () => void) => void;
process.send = undefined;

let hasFailed = false;

/** Resolves once the message has left, so the host gets it even if the worker then hangs. */
export function send(message: ToHost): Promise<void> {
  return new Promise((resolve) => {
    // Until the host ends it, a worker that has failed must neither begin a job nor answer one.
    if (hasFailed) return;
    hasFailed = message.type === "failed";
    transmit(message, () => resolve());
  });
}

/** Asks the host to end this worker. */
export const fail = (message: string): void => void send({ type: "failed", message });

export function describe(error: unknown): string {
  if (error instanceof LoadError) return error.message;
  if (!(error instanceof Error)) return inspect(error);
  const lines = (error.stack?.includes(error.message) ? error.stack : String(error)).split("\n");
  const ours = new URL(".", import.meta.url).href;
  return lines
    .filter((line) => !(/^\s+at /.test(line) && (line.includes("node:internal") || line.includes(ours))))
    .join("\n");
}
