import { diffContracts, formatMarkdown } from "@toolpact/compat";
import { formatChange } from "../changes.js";
import { colours, mask, print, printJson } from "../output.js";
import { readContracts } from "../targets/index.js";
import type { Target, TargetOptions } from "../targets/kind.js";

interface DiffOptions extends TargetOptions {
  json?: boolean;
  markdown?: boolean;
}

export async function run([before, after, ...more]: Target[], options: DiffOptions): Promise<number> {
  if (!before || !after || more.length > 0) {
    throw new Error("Name two targets, the old and then the new, such as: toolpact diff old.json new.json");
  }
  const diff = diffContracts(await readContracts([before], options), await readContracts([after], options));
  if (options.json) printJson(diff);
  else if (options.markdown) print(formatMarkdown(mask(diff)));
  else if (diff.bump === "none") print("No change. Bump: none");
  else print([...diff.changes.map(formatChange), "", `Bump: ${colours.bold(diff.bump)}`].join("\n"));
  return diff.bump === "major" ? 1 : 0;
}
