import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const MAIN = new URL("../dist/worker/deno-main.js", import.meta.url);

/** Our side is bundled, so that neither the user's import map nor Deno's view of node_modules can affect it. */
export function denoCommand(
  file: string,
  adapter: URL,
  memoryMb: number,
  deno: () => { path: string; flags: string[] },
): (folder: string) => string[] {
  return (folder) => {
    const { path, flags } = deno();
    const outfile = join(folder, "worker.mjs");
    // Deno imports a literal specifier without a permission to read.
    const contents = `
      import { main } from ${JSON.stringify(fileURLToPath(MAIN))};
      import adapter from ${JSON.stringify(fileURLToPath(adapter))};
      main(() => import(${JSON.stringify(pathToFileURL(file))}), adapter);`;
    buildSync({
      stdin: { contents, resolveDir: folder },
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      external: ["file:*"],
      logLevel: "silent",
    });
    return [path, "run", "--quiet", "--no-prompt", `--v8-flags=--max-old-space-size=${memoryMb}`, ...flags, outfile];
  };
}
