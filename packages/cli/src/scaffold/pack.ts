import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { formatContractFile } from "@toolpact/core";
import { writeUserFile } from "../files.js";
import { readContracts } from "../targets/index.js";
import { linkInto, ownPackages } from "./own-packages.js";
import { standaloneSetup, workspaceSetup } from "./pack-setup.js";
import { packSources } from "./pack-sources.js";

/** The checkout of toolpact that holds a folder, if one does. */
export function findRepository(folder: string): string | undefined {
  const marks = ["pnpm-workspace.yaml", "tsconfig.base.json", "packages/cli/bin/toolpact.js"];
  if (marks.every((mark) => existsSync(join(folder, mark)))) return folder;
  return dirname(folder) === folder ? undefined : findRepository(dirname(folder));
}

/** Writes, links and builds a pack. Resolves to whether it is one of this repository's. */
export async function makePack(folder: string, name: string): Promise<boolean> {
  const parent = dirname(resolve(folder));
  const repository = findRepository(parent);
  const inRepository = repository !== undefined && parent === join(repository, "tools");
  const packageName = inRepository ? `@toolpact/${basename(folder)}` : basename(folder);
  const runner = inRepository ? "@toolpact/harness" : "@toolpact/cli";
  const packages = ownPackages(["@toolpact/core", runner, "zod", "typescript", "@types/node"]);

  const files = {
    ...packSources(name, packageName),
    ...(inRepository ? workspaceSetup(packageName) : standaloneSetup(packageName, packages)),
  };
  for (const [file, text] of Object.entries(files)) await writeUserFile(join(folder, file), text);
  linkInto(folder, packages);

  const build = spawnSync(process.execPath, [join(folder, "node_modules/typescript/bin/tsc"), "-p", folder], {
    encoding: "utf8",
  });
  if (build.status !== 0)
    throw new Error(`Made ${folder}, but it did not build. Run its build script.\n${build.stdout}${build.stderr}`);
  await writeUserFile(join(folder, "contract.json"), formatContractFile(await readContracts([resolve(folder)], {})));
  return inRepository;
}
