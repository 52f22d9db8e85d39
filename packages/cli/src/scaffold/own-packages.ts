import { mkdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A package as this command has it. */
export interface Installed {
  name: string;
  folder: string;
  /** How a manifest asks for it. */
  range: string;
  bin: Record<string, string>;
}

const UNRELEASED = "0.0.0";

export const isUnreleased = ({ range }: Installed): boolean => range.startsWith("file:");

export function ownPackages(names: string[]): Installed[] {
  const here = createRequire(import.meta.url);
  // The compiler and Node's types come with the one-file tools.
  const withCompiler = createRequire(here.resolve("@toolpact/single-file/package.json"));
  return names.map((name) => {
    const from = ["typescript", "@types/node"].includes(name) ? withCompiler : here;
    const file = from.resolve(name === "@toolpact/cli" ? "../../package.json" : `${name}/package.json`);
    const { version, bin = {} } = from(file) as { version: string; bin?: Record<string, string> };
    const folder = dirname(file);
    return { name, folder, bin, range: version === UNRELEASED ? `file:${folder}` : `^${version}` };
  });
}

/** Stands in for an install, so that a new pack works at once and offline. */
export function linkInto(pack: string, packages: Installed[]): void {
  const link = (target: string, name: string): void => {
    const path = join(pack, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path, "junction");
  };
  for (const { name, folder, bin } of packages) {
    link(folder, name);
    // Windows needs the scripts that `npm install` writes instead.
    if (process.platform !== "win32")
      for (const [command, file] of Object.entries(bin)) link(join(folder, file), `.bin/${command}`);
  }
}
