import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Comparison } from "@toolpact/harness";
import { repositoryRoot } from "../../test-data.js";
import type { Fault } from "../published/faults.js";
import { install, type Layout, layOut } from "../published/lay-out.js";
import { layOutFaulty } from "../published/patch.js";
import { type PublishedServer, serverNamed } from "../published/servers.js";
import { confined, type Timed } from "./confine.js";

const TOOLPACT = join(repositoryRoot, "packages/cli/bin/toolpact.js");

export const RUNS = 40;
const SHORT = ["--runs", `${RUNS}`];

/** Both sides start in the one layout, with its arguments. */
function compare(layout: Layout, programs: string[][], seed: number, flags: string[]): Timed<Comparison> {
  const [old = "", now = ""] = programs.map((program) =>
    [...program, ...layout.args.slice(1)].map((word) => `'${word}'`).join(" "),
  );
  const args = ["compare", "--sealed", "--json", "--seed", `${seed}`, ...flags, "--old", old, "--new", now];
  return confined(layout, TOOLPACT, args);
}

const programOf = ({ command, args }: Layout): string[] => [command, ...args.slice(0, 1)];

export function withItself(server: PublishedServer, seed: number, flags = SHORT): Timed<Comparison> {
  const layout = layOut(server);
  return compare(layout, [programOf(layout), programOf(layout)], seed, flags);
}

export function withFault(fault: Fault, seed: number, flags = SHORT): Timed<Comparison> {
  const server = serverNamed(fault.server);
  const layout = layOutFaulty(fault);
  const untouched = [layout.command, join(install(server), server.package, server.entry)];
  return compare(layout, [untouched, programOf(layout)], seed, flags);
}

/** Two `npm:` sides. `root` is the folder that the calls name. */
export function withRelease(
  old: PublishedServer,
  now: PublishedServer,
  seed: number,
): Timed<Comparison> & { root: string } {
  // This also fills npm's cache, from which the sides are installed where there is no network.
  install(now);
  const layout = layOut(old);
  const setting = (name: string): string => execFileSync("npm", ["config", "get", name], { encoding: "utf8" }).trim();
  // npm writes to its cache's index even as it reads, and the real one is out of reach.
  const [real, own] = [join(setting("cache"), "_cacache"), join(layout.root, "npm", "_cacache")];
  cpSync(join(real, "index-v5"), join(own, "index-v5"), { recursive: true });
  symlinkSync(join(real, "content-v2"), join(own, "content-v2"));
  const env = {
    ...layout.env,
    npm_config_cache: dirname(own),
    npm_config_registry: setting("registry"),
    npm_config_offline: "true",
    npm_config_ignore_scripts: "true",
  };
  const sides = [old, now].map((server) => [`npm:${server.package}@${server.version}`]);
  return { ...compare({ ...layout, env }, sides, seed, SHORT), root: layout.root };
}

/** One of our packs, in its sandbox. */
export function packWithItself(name: string, seed: number): Timed<Comparison> {
  const root = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const env = { PATH: process.env.PATH ?? "", HOME: root, TMPDIR: root };
  const layout = { command: "", args: [], cwd: root, root, env, remove: () => rmSync(root, { recursive: true }) };
  const pack = join(repositoryRoot, "tools", name);
  return confined(layout, TOOLPACT, ["compare", "--json", "--seed", `${seed}`, ...SHORT, "--old", pack, "--new", pack]);
}

export function testRun(server: PublishedServer, seed: number, flags = SHORT): Timed<unknown> {
  const layout = layOut(server);
  const args = ["test", "--sealed", "--json", "--no-save", "--seed", `${seed}`, ...flags];
  return confined(layout, TOOLPACT, [...args, "--", layout.command, ...layout.args]);
}
