import type { JsonSchema } from "@toolpact/core";
import type { Limits } from "../provider.js";

/** From here on, JSON writes a number with an exponent, and so as a float. */
const WRITTEN_AS_FLOAT = 1e21;

/** The keywords that hold an integer too large for the provider. */
export function oversizedIn(schema: JsonSchema, { integersBelow = WRITTEN_AS_FLOAT }: Limits): string[] {
  const isOversized = (value: unknown): boolean =>
    typeof value === "number" && Math.abs(value) >= integersBelow && Math.abs(value) < WRITTEN_AS_FLOAT;
  return Object.keys(schema).filter((keyword) => [schema[keyword]].flat().some(isOversized));
}
