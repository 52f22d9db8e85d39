import type { JsonSchema, Source } from "@toolpact/core";
import { compile, jsonSchema, type SchemaIssue } from "@toolpact/schema";

// A foreign schema may be missing or malformed. Such a one checks nothing here: the server has the last word, and lint
// says what is wrong with it.

export function issuesIn(schema: JsonSchema | undefined, value: unknown): SchemaIssue[] {
  try {
    return schema ? compile(schema)(value) : [];
  } catch {
    return [];
  }
}

export function validatorFor(schema: JsonSchema | undefined): Source["input"] {
  try {
    return schema && compile(schema) && jsonSchema(schema);
  } catch {
    return undefined;
  }
}
