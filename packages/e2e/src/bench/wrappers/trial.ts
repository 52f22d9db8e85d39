import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Report } from "@toolpact/harness";
import { installed } from "../../installed.js";
import { repositoryRoot } from "../../test-data.js";
import type { Wrapper } from "./servers.js";

const OFFLINE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const TEST = ["test", "--sealed", "--json", "--no-save", "--seed", "1"];

const fileIn = (spec: string, file: string): string =>
  join(installed(spec, "--ignore-scripts"), spec.slice(0, spec.lastIndexOf("@")), file);

/** Tests a wrapper in a network where only the stand-in can answer. */
export function tested({ spec, command: [script, ...args], description, token, env }: Wrapper): Report {
  const toolpact = [process.execPath, join(repositoryRoot, "packages/cli/bin/toolpact.js"), ...TEST];
  const api = description ? ["--api", fileIn(...description)] : [];
  const server = ["--", process.execPath, fileIn(spec, script), ...args];
  const cwd = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const { stdout, stderr } = spawnSync("unshare", [...OFFLINE, ...toolpact, ...api, ...server], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, [token]: "made-up-0123456789", ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  rmSync(cwd, { recursive: true });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}
