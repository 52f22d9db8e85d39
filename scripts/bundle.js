// Makes the root installable by npm, from git or a tarball. Each package is compiled into dist/node_modules, where
// they find each other by name, and each entry point gets a twin: `toolpact/core` for `@toolpact/core`.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { publishedPackages, root, run } from "./workspace.js";

// pnpm runs `prepare` on every install of the workspace, which needs no bundle.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit();

/** @type {import("node:child_process").SpawnSyncOptions} `npm pack` prints the tarball's name on stdout. */
const TO_STDERR = { stdio: ["ignore", 2, 2] };
const dist = join(root, "dist");
const waiting = new Map(publishedPackages().map((pack) => [pack.manifest.name, pack]));

if (!existsSync(join(root, "node_modules"))) {
  run("npm", ["install", "--ignore-scripts", "--no-package-lock", "--no-dry-run", "--no-audit"], TO_STDERR);
}
rmSync(dist, { recursive: true, force: true });
for (const name of waiting.keys()) bundle(name);

/** @param {string} name */
function bundle(name) {
  const pack = waiting.get(name);
  if (!pack) return;
  waiting.delete(name);
  const { folder, manifest } = pack;
  // Declarations are inferred from those of the packages below.
  Object.keys(manifest.dependencies ?? {}).forEach(bundle);

  const target = join(dist, "node_modules", name);
  for (const file of ["package.json", "src", ...(manifest.files ?? [])]) {
    if (file !== "dist") cpSync(join(folder, file), join(target, file), { recursive: true });
  }
  writeFileSync(join(target, "tsconfig.json"), JSON.stringify({ extends: join(folder, "tsconfig.json") }));
  // The types that only checking needs are not installed here.
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "--noCheck", "-p", target], TO_STDERR);
  for (const file of ["src", "tsconfig.json"]) rmSync(join(target, file), { recursive: true });

  for (const [subpath, entry] of Object.entries(manifest.exports ?? {})) {
    if (typeof entry === "object") writeTwin(posix.join(name, subpath), join(target, entry.types));
  }
}

/**
 * @param {string} specifier
 * @param {string} types
 */
function writeTwin(specifier, types) {
  const hasDefault = /^export (default |\{.*\bdefault\b)/m.test(readFileSync(types, "utf8"));
  const text = (hasDefault ? ["*", "{ default }"] : ["*"]).map((names) => `export ${names} from "${specifier}";\n`);
  const twin = join(dist, specifier.replace("@toolpact/", ""));
  mkdirSync(dirname(twin), { recursive: true });
  for (const extension of [".js", ".d.ts"]) writeFileSync(twin + extension, text.join(""));
}
