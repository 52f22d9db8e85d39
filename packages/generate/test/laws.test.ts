import { accepts, compile, complement, conflictIn, normalise } from "@toolpact/schema/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { invalidValues, SchemaError, sample, shrink } from "../src/index.js";
import { judge } from "./support/judge.js";
import { schemas, smallValues } from "./support/schemas.js";

const runs = { seed: 1, numRuns: 100, endOnFailure: true };
const probes = fc.array(smallValues, { minLength: 20, maxLength: 20 });

/** Skips the run when the schema is refused. */
function valuesOf(schema, count) {
  try {
    return sample(schema, { count, seed: runs.seed });
  } catch (error) {
    fc.pre(!(error instanceof SchemaError));
    throw error;
  }
}

test("every value is valid", () => {
  fc.assert(
    fc.property(schemas, (schema) => {
      const broken = judge(schema);
      expect(valuesOf(schema, 40).filter((value) => broken(value).length > 0)).toEqual([]);
    }),
    runs,
  );
});

test("a schema that has a value isn't refused", () => {
  fc.assert(
    fc.property(schemas, probes, (schema, values) => {
      const broken = judge(schema);
      fc.pre(values.some((value) => broken(value).length === 0));
      expect(conflictIn(normalise(schema))).toBeUndefined();
      expect(sample(schema, { count: 1 })).toHaveLength(1);
    }),
    runs,
  );
});

test("shrunk values stay valid, and shrinking ends", () => {
  fc.assert(
    fc.property(schemas, fc.nat(9), (schema, index) => {
      const broken = judge(schema);
      const passed = new Set<string>();
      for (let value = valuesOf(schema, 10)[index]; value !== undefined; ) {
        expect(passed).not.toContain(JSON.stringify(value));
        passed.add(JSON.stringify(value));
        const smaller = [...shrink(schema, value)];
        expect(smaller.filter((one) => broken(one).length > 0)).toEqual([]);
        value = smaller[0];
      }
    }),
    runs,
  );
});

test("invalid values are invalid, and break the one constraint that they name", () => {
  fc.assert(
    fc.property(schemas, (schema) => {
      valuesOf(schema, 1);
      const broken = judge(schema);
      // Ajv lists the errors of each alternative, and then that of the keyword which holds them.
      const combines = /"(anyOf|oneOf|if|contains|propertyNames)"/.test(JSON.stringify(schema));
      for (const { value, keyword } of invalidValues(schema)) {
        const keywords = broken(value).map((name) => name.replace(" schema", ""));
        expect(keywords, JSON.stringify(value)).toEqual(combines ? expect.arrayContaining([keyword]) : [keyword]);
      }
    }),
    runs,
  );
});

test("normalising and compiling keep a schema's meaning", () => {
  fc.assert(
    fc.property(schemas, probes, (schema, strangers) => {
      const broken = judge(schema);
      const shape = normalise(schema);
      for (const value of [...strangers, ...valuesOf({ anyOf: [{ $id: "inner", ...schema }, { type: "null" }] }, 15)]) {
        const valid = broken(value).length === 0;
        const verdicts = [
          accepts(shape, value),
          !accepts(complement(shape), value),
          compile(schema)(value).length === 0,
        ];
        expect(verdicts, JSON.stringify(value)).toEqual([valid, valid, valid]);
      }
    }),
    runs,
  );
});
