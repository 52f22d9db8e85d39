import { sample } from "@toolpact/generate";
import type { Branch, StringBranch } from "@toolpact/schema/internal";
import { findTexts, type TextQuery } from "../regex/find-texts.js";
import { exactPattern, implies, outline } from "./formats.js";

const TRIES = 12;
const MAX_DISTINCT = 2_000;
const MAX_LENGTH = 2_000_000;

/** True only with proof. */
export function hasNoString(branch: StringBranch): boolean {
  const refused = branch.excluded.filter(isOneTest).flatMap(({ formats }) => formats);
  if (branch.formats.some((format) => refused.some((other) => implies(format, other)))) return true;
  return !isPlain(branch) && findTexts(queryFor(branch, exactPattern), 1)?.length === 0;
}

/** Texts that may be in a branch, the shortest first. */
export function* likelyStrings(branch: StringBranch): Generator<string> {
  const { minLength, maxLength } = branch;
  if (minLength > MAX_LENGTH) return;
  if (isPlain(branch)) {
    yield "a".repeat(minLength);
    for (let index = 0; index < MAX_DISTINCT; index++) yield (index + 10).toString(36).padStart(minLength, "a");
    return;
  }
  yield* findTexts(queryFor(branch, outline), TRIES) ?? [];
  yield* findTexts(queryFor(branch, exactPattern), TRIES) ?? [];
  // What is left is not regular: a back-reference, or a format such as a regular expression.
  yield* ["(", "a".repeat(minLength)];
  const allOf = [
    ...branch.patterns.map(({ source }) => ({ pattern: source })),
    ...branch.formats.map((format) => ({ format })),
  ];
  try {
    const schema = { type: "string", minLength, ...(maxLength < Infinity && { maxLength }), allOf };
    yield* sample(schema, { count: 50, seed: 1 }).map(String);
  } catch {
    // The generator finds none either.
  }
}

const isPlain = ({ patterns, formats, excluded }: StringBranch): boolean =>
  patterns.length + formats.length + excluded.length === 0;

/** Whatever a query can't express is left out, so it matches at least the branch. */
function queryFor(branch: StringBranch, refusedAs: (format: string) => RegExp[]): TextQuery {
  const listed = branch.excluded.flatMap((other) => (other.kind === "enum" ? other.values : []));
  const tests = branch.excluded
    .filter(isOneTest)
    .flatMap(({ patterns, formats }) => [...patterns, ...formats.flatMap(refusedAs)]);
  return {
    matching: [...branch.patterns, ...branch.formats.flatMap(outline)],
    avoiding: [...tests, ...listed.filter((value) => typeof value === "string").map(exactly)],
    minLength: branch.minLength,
    maxLength: branch.maxLength,
  };
}

function isOneTest(branch: Branch): branch is StringBranch {
  return (
    branch.kind === "string" &&
    branch.minLength === 0 &&
    branch.maxLength === Infinity &&
    branch.patterns.length + branch.formats.length === 1 &&
    branch.also.length + branch.excluded.length === 0
  );
}

const exactly = (text: string): RegExp => new RegExp(`^${text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")}$`, "u");
