import { diffContracts } from "@toolpact/compat";
import { sample } from "@toolpact/generate";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, toolWith } from "../src/bench/diff/mutations.js";
import { corpus, plainAjv } from "../src/bench/generator/corpus.js";

const schemas = corpus("tools").map(({ schema }) => schema);
const diff = (side, before, after) =>
  diffContracts([toolWith({ [`${side}Schema`]: before })], [toolWith({ [`${side}Schema`]: after })]);

/** A value as callers really have it: with only the fields that the schema declares somewhere, wherever it declares any. */
function declaredOnly(value, schema) {
  const text = JSON.stringify(schema);
  return JSON.parse(JSON.stringify(value), (_, part) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).filter(([name]) => text.includes(`${JSON.stringify(name)}:{`)));
  });
}

test("no real schema differs from itself, however it is wrapped", () => {
  for (const schema of schemas) {
    expect(diff("input", schema, structuredClone(schema)).changes).toEqual([]);
    // Equal text is never compared, so this makes the comparison do its work.
    expect(diff("input", schema, { ...schema, allOf: [{}] }).changes).toEqual([]);
  }
});

test.each(["input", "output"])("no %s witness is false, no proof is refuted, and few changes are unknown", (side) => {
  const bumps = { major: 0, minor: 0, patch: 0, none: 0, unknown: 0 };
  const property = fc.property(fc.nat(), fc.nat(), fc.nat(), (index, place, change) => {
    const before = schemas[index % schemas.length];
    const after = mutated(before, place, change);
    const { bump, changes } = diff(side, before, after);
    bumps[changes.some(({ verdict }) => verdict === "unknown") ? "unknown" : bump]++;
    const [sender, receiver] = side === "input" ? [before, after] : [after, before];
    const [sends, receives] = [plainAjv(sender), plainAjv(receiver)];
    for (const { witness } of changes)
      if (witness !== undefined) expect([sends(witness), receives(witness)]).toEqual([true, false]);
    if (bump === "major") return;
    const values = sample(sender, { count: 60 }).map((value) => declaredOnly(value, before));
    expect(values.filter((value) => sends(value) && !receives(value))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 800, unbiased: true, endOnFailure: true });
  expect(bumps.unknown).toBeLessThan(0.02 * 800);
  expect(Math.min(bumps.major, bumps.minor)).toBeGreaterThan(100);
});
