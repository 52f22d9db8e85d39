import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../src/test-data.js";

const inside = (parent: string) => readdirSync(join(repositoryRoot, parent)).map((name) => join(parent, name));

/** Every package that is published. */
export const published = ["harness", ...inside("packages"), ...inside("tools")]
  .map((path) => ({ path, folder: join(repositoryRoot, path) }))
  .filter(({ folder }) => existsSync(join(folder, "package.json")))
  .map((one) => ({ ...one, manifest: JSON.parse(readFileSync(join(one.folder, "package.json"), "utf8")) }))
  .filter(({ manifest }) => !manifest.private);
