// Installs the workspace and hands a task to turbo, on a machine that has only Node and npm.
import { spawnSync } from "node:child_process";
import manifest from "../package.json" with { type: "json" };

/** @param {string[]} args */
function pnpm(args) {
  const { status } = spawnSync("npx", ["--yes", manifest.packageManager, ...args], {
    cwd: new URL("..", import.meta.url),
    stdio: "inherit",
    shell: process.platform === "win32",
    // turbo's cache would otherwise ignore which Node built an entry.
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TOOLPACT_NODE_VERSION: process.version },
  });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
pnpm(["exec", "turbo", "run", ...process.argv.slice(2)]);
