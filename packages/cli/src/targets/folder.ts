import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { grove } from "./grove.js";
import type { Target } from "./kind.js";
import { pack } from "./pack.js";

/** A folder of packs or Grove files stands for each of them. Any other folder is left to the one-file tools. */
export function expandFolder(target: Target): Target[] {
  if (Array.isArray(target) || !isFolder(target) || pack.matches(target)) return [target];
  const members = readdirSync(target)
    .sort()
    .map((name) => join(target, name))
    .filter((member) => grove.matches(member) || (isFolder(member) && pack.matches(member)));
  return members.length > 0 ? members : [target];
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // A URL or a package name.
    return false;
  }
}
