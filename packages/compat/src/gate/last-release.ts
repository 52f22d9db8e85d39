import { posix } from "node:path";
import semver from "semver";
import type { Repository } from "./git.js";

export interface Package {
  name: string;
  version: string;
  /** Relative to the workspace, with forward slashes. */
  folder: string;
}

export interface Release {
  tag: string;
  version: string;
  /** Where the package was at that tag. */
  folder: string;
}

/** `name@1.2.3`, `name-v1.2.3`, `name/v1.2.3`, `v1.2.3` and their kin. A prerelease promises nothing, so none matches. */
const RELEASE_TAG = /^(?:(?<label>.+)[@/_-])?v?(?<version>\d+\.\d+\.\d+)(?:\+[\w.-]+)?$/;

/** The newest release that a package's version has reached: on a maintenance branch, later tags are another line's. */
export function lastRelease(repository: Repository, current: Package): Release | undefined {
  const { name, folder } = current;
  const tags = repository.tags
    .flatMap((tag) => {
      const { label, version } = RELEASE_TAG.exec(tag)?.groups ?? {};
      return version && semver.valid(version) ? [{ tag, label, version }] : [];
    })
    .sort((a, b) => semver.rcompare(a.version, b.version));
  const labels = [undefined, "release", name.replace("@", ""), posix.basename(name), folder, posix.basename(folder)];
  const own = tags.filter(({ label }) => label === name || labels.includes(label));
  const reached = own.filter(({ version }) => semver.lte(version, current.version));

  for (const { tag, label, version } of new Set([...reached, ...own])) {
    const then = packageAt(repository, tag, name);
    // In a workspace, a tag without the full name may be another package's, so the manifest there must agree with it.
    if (label === name || folder === "." || then?.version === version) {
      return { tag, version, folder: then?.folder ?? folder };
    }
  }
  return undefined;
}

/** Packages move, so one is looked for by its name. */
function packageAt(repository: Repository, tag: string, name: string): Package | undefined {
  for (const path of repository.manifestsWith(tag, JSON.stringify(name))) {
    const manifest = parseManifest(repository.read(tag, path));
    if (manifest?.name === name) return { ...manifest, folder: posix.dirname(path) };
  }
  return undefined;
}

function parseManifest(text = ""): Omit<Package, "folder"> | undefined {
  try {
    return JSON.parse(text.trim());
  } catch {
    // A template or a test's fixture, and no package of the workspace.
    return undefined;
  }
}
