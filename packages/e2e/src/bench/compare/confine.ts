import { spawnSync } from "node:child_process";
import type { Layout } from "../published/lay-out.js";

/** Generated input can hold a URL or a path, so there is no network, and nothing but the layout can be written to. */
const CONFINE =
  'ip link set lo up && mount --bind "$1" "$1" && mount -o remount,bind,ro / && cd "$2" && shift 2 && exec "$@"';

export interface Timed<Report> {
  report: Report;
  seconds: number;
}

/** Runs a script that prints JSON in a layout, and then removes the layout. */
export function confined<Report>(layout: Layout, script: string, args: string[]): Timed<Report> {
  const namespaces = [...(process.getuid?.() === 0 ? [] : ["--map-root-user"]), "--net", "--mount"];
  const command = [
    ...namespaces,
    "sh",
    "-c",
    CONFINE,
    "sh",
    layout.root,
    layout.cwd,
    process.execPath,
    script,
    ...args,
  ];
  const env = { ...layout.env, PATH: `${layout.env.PATH}:/usr/sbin:/sbin` };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync("unshare", command, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - started) / 1000;
  layout.remove();
  if ((status !== 0 && status !== 1) || !stdout) throw new Error(`${script} could not run. ${stderr}`);
  return { report: JSON.parse(stdout), seconds };
}
