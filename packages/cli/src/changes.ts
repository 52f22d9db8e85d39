import type { Change } from "@toolpact/compat";
import { printable } from "@toolpact/harness/reporters";
import { colours } from "./output.js";

const PAINT = { breaking: colours.red, unknown: colours.yellow, compatible: colours.green };
const WIDTH = "compatible ".length;

/** A change for the terminal, as `diff` and `gate` print it. */
export function formatChange({ tool, side, verdict, path, message, witness }: Change): string {
  const place = side === "tool" ? tool : `${tool} ${side} ${path}`.trim();
  const lines = [`${place}: ${message}`];
  if (witness !== undefined) {
    const proof = side === "input" ? "was accepted, now refused" : "was forbidden, now allowed";
    lines.push(`witness (${proof}): ${JSON.stringify(witness)}`);
  }
  const text = lines.map((line) => printable(line)).join(`\n  ${" ".repeat(WIDTH)}`);
  return `  ${PAINT[verdict](verdict.padEnd(WIDTH))}${text}`;
}
