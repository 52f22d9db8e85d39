import type { Branch, NumberBranch, ObjectBranch, StringBranch } from "@toolpact/schema/internal";
import { quote } from "../quote.js";

const MAX_LISTED = 8;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function either(options: readonly string[]): string {
  const more = options.length - MAX_LISTED;
  const listed = more > 0 ? [...options.slice(0, MAX_LISTED), `${more} more`] : options;
  return listed.length > 1 ? `${listed.slice(0, -1).join(", ")} or ${listed.at(-1)}` : listed.join("");
}

/** A branch's values in words, to finish "No longer allows …". */
export function describe(branch: Branch): string {
  switch (branch.kind) {
    case "enum":
      return either(branch.values.map(quote));
    case "number":
      return describeNumber(branch);
    case "string":
      return describeString(branch);
    case "array":
      return "an array";
    case "object":
      return describeObject(branch);
  }
}

function describeNumber(branch: NumberBranch): string {
  const { min, max, minExclusive, maxExclusive, integer } = branch;
  if (min === max) return String(min);
  return phrase(integer ? "an integer" : "a number", branch, [
    min > Number.MIN_SAFE_INTEGER && (minExclusive ? `above ${min}` : `of ${min} or more`),
    max < Number.MAX_SAFE_INTEGER && (maxExclusive ? `below ${max}` : `of ${max} or less`),
  ]);
}

function describeString(branch: StringBranch): string {
  const { minLength, maxLength } = branch;
  if (maxLength === 0) return "an empty string";
  const range =
    maxLength === Infinity
      ? `${minLength} or more`
      : minLength === 0
        ? `${maxLength} or fewer`
        : `${minLength} to ${maxLength}`;
  const length = minLength === maxLength ? counted(minLength, "character") : `${range} characters`;
  return phrase("a string", branch, [(minLength > 0 || maxLength < Infinity) && `of ${length}`]);
}

function describeObject({ required, properties }: ObjectBranch): string {
  for (const name of required) {
    const [tag, ...others] = properties.get(name)?.branches ?? [];
    if (tag?.kind === "enum" && others.length === 0) return `an object whose ${name} is ${describe(tag)}`;
  }
  return "an object";
}

function phrase(noun: string, { excluded }: Branch, limits: (string | false)[]): string {
  const clauses = [...limits.filter(Boolean), ...excluded.slice(-1).map(describeExcluded)];
  return `${noun} ${clauses.join(" and ")}`.trim().replace(/ and (?=that |other )/, " ");
}

function describeExcluded(branch: Branch): string {
  if (branch.kind === "number")
    return branch.multipleOf[0] ? `that is no multiple of ${branch.multipleOf[0]}` : "that has a fraction";
  if (branch.kind === "string" && branch.patterns[0]) return `that doesn't match ${quote(branch.patterns[0].source)}`;
  if (branch.kind === "string" && branch.formats[0]) return `that isn't in the ${branch.formats[0]} format`;
  return `other than ${describe(branch)}`;
}
