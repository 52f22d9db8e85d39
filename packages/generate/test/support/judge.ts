import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { expect } from "vitest";
import { sample } from "../../src/index.js";

const options = { strict: false, logger: false, validateSchema: false, meta: false, allErrors: true } as const;

/** A stock Ajv, which sees each value as it would arrive over the wire. It lists the keywords that a value breaks. */
export function judge(schema) {
  const Draft = String(schema.$schema).includes("draft-07") ? Ajv : Ajv2020;
  const validate = formats.default(new Draft({ ...options, code: { optimize: false } })).compile(schema);
  return (value): string[] =>
    validate(JSON.parse(JSON.stringify(value))) ? [] : (validate.errors ?? []).map(({ keyword }) => keyword);
}

/** A sample, each value of which Ajv has passed. */
export function validSample(schema, count = 100, seed = 1) {
  const broken = judge(schema);
  const values = sample(schema, { count, seed });
  expect(values).toHaveLength(count);
  expect(values.filter((value) => broken(value).length > 0)).toEqual([]);
  return JSON.parse(JSON.stringify(values));
}

export const objectOf = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
