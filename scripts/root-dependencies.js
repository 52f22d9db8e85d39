// The root is installed by npm, which knows neither `workspace:` nor `catalog:`, so it repeats what the packages
// depend on. This writes that list; with --check, it fails if the list has drifted.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { publishedPackages, root } from "./workspace.js";

const { catalog } = parse(readFileSync(join(root, "pnpm-workspace.yaml"), "utf8"));

/**
 * @param {"dependencies" | "optionalDependencies"} field
 * @returns {Record<string, string> | undefined}
 */
function gather(field) {
  const ranges = new Map();
  for (const { manifest } of publishedPackages()) {
    for (const [name, written] of Object.entries(manifest[field] ?? {})) {
      if (written.startsWith("workspace:")) continue;
      const range = written === "catalog:" ? catalog[name] : written;
      if ((ranges.get(name) ?? range) !== range) {
        throw new Error(`Packages want both ${name}@${ranges.get(name)} and ${range}. Put one in the catalog.`);
      }
      ranges.set(name, range);
    }
  }
  return ranges.size > 0 ? Object.fromEntries([...ranges].sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
}

const file = join(root, "package.json");
const present = JSON.parse(readFileSync(file, "utf8"));
const wanted = {
  ...present,
  dependencies: gather("dependencies"),
  optionalDependencies: gather("optionalDependencies"),
};

if (!process.argv.includes("--check")) writeFileSync(file, `${JSON.stringify(wanted, null, 2)}\n`);
else if (JSON.stringify(wanted) !== JSON.stringify(present)) {
  console.error(
    "The root's dependencies differ from the packages'. Run: node scripts/root-dependencies.js && pnpm install",
  );
  process.exitCode = 1;
}
