import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot = fileURLToPath(new URL("../../..", import.meta.url));

/** A file of third-party test data. Its licences keep that data out of this repository. */
export function testData(...path: string[]): string {
  const file = resolve(repositoryRoot, process.env.TOOLPACT_TEST_DATA ?? "../shared", ...path);
  if (!existsSync(file)) throw new Error(`${file} is missing. Set TOOLPACT_TEST_DATA to the folder of test data.`);
  return file;
}
