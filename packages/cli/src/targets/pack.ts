import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { exports, type Package } from "resolve.exports";
import { parseJson } from "../files.js";
import type { TargetKind } from "./kind.js";

const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*$/;

interface Pack {
  main: string;
  sandbox: string | undefined;
}

/** A folder by its path, or a package by its name: installed here, or bundled with this command. */
function folderOf(target: string): string | undefined {
  if (existsSync(target)) return target;
  if (!PACKAGE_NAME.test(target)) return undefined;
  return [resolve("package.json"), import.meta.url]
    .flatMap((from) => createRequire(from).resolve.paths(target) ?? [])
    .map((modules) => join(modules, target))
    .find((folder) => existsSync(join(folder, "package.json")));
}

function findPack(target: string): Pack | undefined {
  const folder = folderOf(target);
  const file = folder && join(folder, "package.json");
  if (!file || !existsSync(file)) return undefined;
  const manifest = parseJson(new TextDecoder().decode(readFileSync(file)), file, "Correct it.") as Package;
  const main = entry(manifest, ".") ?? manifest.main;
  const sandbox = entry(manifest, "./sandbox");
  return main ? { main: resolve(folder, main), sandbox: sandbox && resolve(folder, sandbox) } : undefined;
}

function entry(manifest: Package, subpath: string): string | undefined {
  try {
    return (exports(manifest, subpath) || [])[0];
  } catch {
    // The library throws for a subpath that isn't exported.
    return undefined;
  }
}

export const pack: TargetKind = {
  matches: (target) => findPack(target) !== undefined,
  async open(target, options) {
    const { main, sandbox } = findPack(target) as Pack;
    const file = (options.sandbox && sandbox) || main;
    if (!existsSync(file)) throw new Error(`${target} isn't built: ${file} is missing. Run its build script first.`);
    const { openModule } = await import("@toolpact/isolate");
    const sandboxed = file !== main;
    return Object.assign(await openModule(file, { sandbox: sandboxed, inProcess: options.inProcess }), { sandboxed });
  },
};
