import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffSchemas } from "./support.js";

const scalars = [null, true, -1, 0, 0.5, 1, 2, 3, 6, "", "a", "b", "ab", "aaa"];
const small = fc.integer({ min: 0, max: 2 });
const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const of = (type, model) => some(model).map((keywords) => ({ type, ...keywords }));

// Each object declares the same two fields and no others are sent, so what callers do and JSON Schema's meaning agree.
const { schema } = fc.letrec((tie) => {
  const inner = tie("schema");
  const list = fc.array(inner, { minLength: 2, maxLength: 3 });
  const members = fc.tuple(
    inner,
    inner,
    some({ required: fc.subarray(["a", "b"]), minProperties: small, maxProperties: small }),
  );
  return {
    schema: fc.oneof(
      { maxDepth: 3, depthSize: "medium" },
      fc.subarray(scalars, { minLength: 1 }).map((values) => ({ enum: values })),
      of("integer", { minimum: small, exclusiveMaximum: fc.constantFrom(3, 7), multipleOf: fc.constantFrom(2, 3) }),
      of("number", { exclusiveMinimum: small, maximum: small }),
      of("string", { minLength: small, maxLength: small, pattern: fc.constantFrom("^a", "b$", "^a*$") }),
      of("array", {
        items: inner,
        prefixItems: fc.tuple(inner),
        minItems: small,
        maxItems: small,
        uniqueItems: fc.boolean(),
      }),
      fc.tuple(inner, inner).map(([items, contains]) => ({ type: "array", items, contains })),
      { weight: 3, arbitrary: members.map(([a, b, more]) => ({ type: "object", properties: { a, b }, ...more })) },
      fc.tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), list).map(([keyword, parts]) => ({ [keyword]: parts })),
      fc.tuple(inner, inner).map(([base, refused]) => ({ allOf: [base], not: refused })),
      fc.constant({ type: "object", properties: { a: { $ref: "#" }, b: { type: "integer" } } }),
    ),
  };
});

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: "medium" },
    fc.constantFrom(...scalars),
    fc.array(tie("value"), { maxLength: 3 }),
    some({ a: tie("value"), b: tie("value") }),
  ),
}));
const values = [...scalars, ...fc.sample(value, { seed: 1, numRuns: 1500 })];
const judge = (written) => new Ajv2020({ strict: false, meta: false, validateSchema: false }).compile(written);

/** Pairs that share most of their text, as two versions do. */
const versions = fc.tuple(schema, schema, schema, fc.nat(3)).map(([a, b, c, form]) => {
  const holding = (x, y) => ({ type: "object", properties: { a: x, b: y }, required: ["a"] });
  return [
    [a, b],
    [{ anyOf: [a, b] }, { anyOf: [c, a] }],
    [{ oneOf: [a, b] }, { oneOf: [b, a, c] }],
    [holding({ anyOf: [a, b] }, c), { anyOf: [holding(a, c), holding(b, c)] }],
  ][form];
});

test.each(["input", "output"] as const)("no %s witness is false, and no value refutes a proof", (side) => {
  const bumps = fc.sample(versions, { seed: 7, numRuns: 60 }).map(([sender, receiver]) => {
    const { bump, changes } =
      side === "input" ? diffSchemas(side, sender, receiver) : diffSchemas(side, receiver, sender);
    const [sends, receives] = [judge(sender), judge(receiver)];
    const shows = (one) => sends(one) && !receives(one);
    const pair = JSON.stringify([sender, receiver]);
    for (const { witness } of changes) if (witness !== undefined) expect(shows(witness), pair).toBe(true);
    if (bump !== "major") expect(values.find(shows), pair).toBeUndefined();
    return bump;
  });
  expect(new Set(bumps)).toEqual(new Set(["none", "minor", "major"]));
});
