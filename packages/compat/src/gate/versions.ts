import semver from "semver";
import type { Bump } from "../change.js";

const BEFORE_ONE: Record<Bump, Bump> = { major: "minor", minor: "patch", patch: "patch", none: "none" };

/** Before 1.0.0 every step is one smaller, as npm's `^0.3.0` takes 0.3.1 but not 0.4.0. */
export function neededAt(version: string, bump: Bump): Bump {
  return semver.major(version) === 0 ? BEFORE_ONE[bump] : bump;
}

/** The step from a release to the next version. A prerelease counts as the version that it leads to. */
export function stepBetween(released: string, next: string): Bump {
  return (["major", "minor", "patch"] as const).find((part) => semver[part](next) > semver[part](released)) ?? "none";
}
