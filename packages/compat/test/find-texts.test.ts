import fc from "fast-check";
import { expect, test } from "vitest";
import { findTexts } from "../src/regex/find-texts.js";

const outside = (inner: RegExp, outer: RegExp, minLength = 0, maxLength = Infinity) =>
  findTexts({ matching: [inner], avoiding: [outer], minLength, maxLength }, 1);

test.each([
  [/^\d+$/, /^[0-9][0-9]*$/, []],
  [/^[a-z]+$/, /^\w{1,3}$/, ["aaaa"]],
  [/b/, /^b/, ["ab"]],
  [/^(?!a)[ab]+$/, /^b/, []],
  [/^[ab ]+$/, /\b/, [" "]],
  [/^(a*)*$/, /^a+$/, [""]],
  [/^(\w+)\1$/, /a/, undefined],
])("%s without %s leaves %j", (inner, outer, texts) => {
  expect(outside(inner, outer)).toEqual(texts);
});

test("keeps to the lengths", () => {
  expect(outside(/^(ab)+$/, /c/, 3, 3)).toEqual([]);
  expect(outside(/^(ab)+$/, /c/, 3)).toEqual(["abab"]);
});

test("agrees with the engine's own matcher on every short text", () => {
  const { pattern } = fc.letrec<{ pattern: string }>((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "b", ".", "[^a]", "^", "$", "\\b", "-"),
      fc.tuple(tie("pattern"), fc.constantFrom("", "|"), tie("pattern")).map((parts) => parts.join("")),
      fc.tuple(tie("pattern"), fc.constantFrom("*", "+", "?", "{2}", "{1,2}")).map(([p, times]) => `(?:${p})${times}`),
      fc.tuple(tie("pattern"), fc.constantFrom("=", "!")).map(([p, sign]) => `(?${sign}${p})`),
    ),
  }));
  const longer = (texts: string[]) => ["", ...texts.flatMap((text) => [..."ab-c \n"].map((char) => text + char))];
  const texts = longer(longer(longer([""])));
  const regex = pattern.map((source) => new RegExp(source, "u"));
  fc.assert(
    fc.property(regex, regex, (inner, outer) => {
      const fits = (text: string) => inner.test(text) && !outer.test(text);
      expect(outside(inner, outer, 0, 3).map(fits)).toEqual(texts.some(fits) ? [true] : []);
    }),
    { seed: 1, numRuns: 200 },
  );
});
