import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const PERMISSION = /^(?:--allow-)?((?:read|write|net|env|sys|run|ffi|import)(?:=.+)?|all)$/;

const executables = new Map<string, string>();

export function permissionFlag(permission: string): string {
  const [, granted] = PERMISSION.exec(permission) ?? [];
  if (granted) return `--allow-${granted}`;
  throw new Error(
    `"${permission}" is no Deno permission. Use read, write, net, env, sys, run, ffi, import or all, as in net=example.com.`,
  );
}

/** How to run a file on Deno, with the given permissions and no others. */
export function denoFor(file: string, permissions: string[]): { path: string; flags: string[] } {
  const config = above(file, "deno.json", "deno.jsonc")[0];
  const extra = process.env.TOOLPACT_DENO_FLAGS?.split(/\s+/).filter(Boolean) ?? [];
  return {
    path: findDeno(file),
    flags: [config ? `--config=${config}` : "--no-config", ...merged(permissions), ...extra],
  };
}

/** Deno takes each flag once: `net=a` and `net=b` are `net=a,b`, and a bare `net` covers both. */
function merged(flags: string[]): string[] {
  const nameOf = (flag: string): string => flag.replace(/=.*/s, "");
  if (flags.includes("--allow-all")) return ["--allow-all"];
  return [...new Set(flags.map(nameOf))].map((name) => {
    const scopes = flags.filter((flag) => nameOf(flag) === name).map((flag) => flag.slice(name.length + 1));
    return scopes.includes("") ? name : `${name}=${scopes.join(",")}`;
  });
}

function findDeno(file: string): string {
  const chosen = process.env.TOOLPACT_DENO;
  const candidates = chosen
    ? [chosen]
    : [...above(file, "node_modules/.bin/deno"), "deno", join(homedir(), ".deno/bin/deno")];
  for (const candidate of candidates) {
    // npm's `deno` is a script around the real one, which would not pass our channel on.
    const path =
      executables.get(candidate) ??
      spawnSync(candidate, ["eval", "--no-config", "console.log(Deno.execPath())"], {
        encoding: "utf8",
      }).stdout?.trim();
    if (!path) continue;
    executables.set(candidate, path);
    return path;
  }
  throw new Error(
    `${file} needs Deno, since it has a URL, npm: or jsr: import or uses the Deno global, and ${chosen ? `TOOLPACT_DENO (${chosen}) does not run` : "Deno was not found"}. Install it with \`npm install --global deno\` or from https://deno.com, or set TOOLPACT_DENO to its path.`,
  );
}

/** The paths with these names that exist beside a file or above it, nearest first. */
function above(path: string, ...names: string[]): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  return [...names.map((name) => join(folder, name)).filter((one) => existsSync(one)), ...above(folder, ...names)];
}
