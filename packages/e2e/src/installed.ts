import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Installs pinned packages that only a check or a benchmark needs, and returns their `node_modules`.
 * They stay out of the workspace, so that a newcomer's install stays small.
 */
export function installed(...specs: string[]): string {
  const folder = join(tmpdir(), "toolpact-installed", specs.join("+").replace(/[^\w.+-]/g, "_"));
  const done = join(folder, "done");
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true });
    execFileSync("npm", ["install", "--prefix", folder, "--no-audit", "--no-fund", "--loglevel=error", ...specs]);
    writeFileSync(done, "");
  }
  return join(folder, "node_modules");
}
