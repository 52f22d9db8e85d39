import type { Json } from "@toolpact/core";
import { leavesOf } from "../inputs/leaves.js";

/** The line of a message that says what went wrong: a traceback's last, and otherwise the first. */
export function headline(message: string): string {
  const lines = message.split("\n").filter((line) => line.trim());
  const traceback = lines.some((line) => line.includes("Traceback (most recent call last)"));
  return (traceback ? lines.at(-1) : lines[0])?.trim() ?? "";
}

/** An error's text with its values masked, so that one fault reads the same whatever input set it off. */
export function withoutValues(message: string, input: Json): string {
  const sent = leavesOf(input).flatMap(({ value }) => (typeof value === "string" && value.trim() ? [value] : []));
  const unechoed = sent
    .sort((a, b) => b.length - a.length)
    .reduce((text, value) => text.replaceAll(whole(value), ""), message.slice(0, 4_000));
  return (
    headline(unechoed)
      .replace(/(["'`]).*\1|\S*[\d/\\]\S*|NaN|Infinity/g, " ")
      .match(/[A-Za-z]+/g) ?? []
  )
    .slice(0, 14)
    .join(" ");
}

const whole = (value: string): RegExp =>
  new RegExp(
    `(?<![A-Za-z])${value.slice(0, 500).replace(/[^\w\s]/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign))}(?![A-Za-z])`,
    "g",
  );
