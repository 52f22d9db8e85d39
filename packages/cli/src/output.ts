import { masker, secretsIn } from "@toolpact/core";
import { printable } from "@toolpact/harness/reporters";
import picocolors from "picocolors";

const secrets = secretsIn(process.env);

export const inColour = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";

/** For results. They are plain unless stdout is a terminal. */
export const colours = picocolors.createColors(inColour(process.stdout));
const asideColours = picocolors.createColors(inColour(process.stderr));

/** Adds values that nothing printed from now on may show. */
export function keepSecret(values: readonly string[]): void {
  secrets.push(...values);
}

export const mask = <Value>(value: Value): Value => masker(secrets)(value);

/** Prints a result. Pass text that came from a tool through `printable` first. */
export function print(text: string): void {
  process.stdout.write(mask(text.endsWith("\n") ? text : `${text}\n`));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(mask(value), null, 2)}\n`);
}

/** Tells the person something beside the result, on stderr. */
export function note(text: string, label = ""): void {
  process.stderr.write(`${label}${printable(mask(text), { lines: true })}\n`);
}

export function warn(text: string): void {
  note(text, asideColours.yellow("warning: "));
}

export function reportError(error: unknown): void {
  const detail = error instanceof Error ? (process.env.TOOLPACT_DEBUG && error.stack) || error.message : String(error);
  note(detail, asideColours.red("error: "));
}
