import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { installed } from "../../installed.js";
import type { Schema } from "./corpus.js";

export const FAKER = "json-schema-faker";

/** Through its synchronous API, with one generator a schema and its depth limit raised. */
export async function tunedFaker(seed: number, count: number): Promise<(schema: Schema) => unknown[]> {
  const entry = join(installed(`${FAKER}@0.6.4`), FAKER, "dist/index.js");
  const { createGeneratorSync } = await import(pathToFileURL(entry).href);
  return (schema) => {
    const generator = createGeneratorSync({ seed, optionalsProbability: 0.5, maxDepth: 12, failOnInvalidTypes: false });
    return Array.from({ length: count }, () => generator.generate(schema));
  };
}
