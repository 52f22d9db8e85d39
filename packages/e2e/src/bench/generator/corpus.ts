import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { testData } from "../../test-data.js";

export type Schema = Record<string, unknown>;

/** Parses afresh each time, so that nothing which is cached by a schema's identity carries over. */
export function corpus(name: "tools" | "suite"): { id: string; schema: Schema }[] {
  const lines = readFileSync(testData("schemas", `${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** A stock Ajv of the schema's draft, with formats. It gives a test for the schema or any part of it, by pointer. */
export function plainAjv(schema: Schema): (value: unknown, pointer?: string) => boolean {
  const Draft = String(schema.$schema).includes("draft-07") ? Ajv : Ajv2020;
  const ajv = new Draft({ strict: false, logger: false, validateSchema: false, code: { optimize: false } });
  formats.default(ajv).addSchema(schema, "root");
  return (value, pointer) => ajv.validate(pointer ? `root#${encodeURI(pointer)}` : "root", value);
}

export const afterTransport = (value: unknown): unknown => JSON.parse(JSON.stringify(value) ?? "null");
