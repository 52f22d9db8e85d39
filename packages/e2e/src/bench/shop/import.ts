import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { repositoryRoot } from "../../test-data.js";

const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

export interface ImportCost {
  seconds: number;
  megabytes: number;
}

/** Runs the command as a user would, and checks that every order arrived. */
export async function timeImport(url: string, files: string[], orders: number): Promise<ImportCost> {
  const bin = join(repositoryRoot, "packages/shop/bin/toolpact-shop.js");
  const started = performance.now();
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ["--import", REPORT_MEMORY, bin, "import", "--json", ...files],
    { env: { ...process.env, SHOP_DATABASE_URL: url } },
  );
  const seconds = (performance.now() - started) / 1000;
  if (JSON.parse(stdout).counts.orders !== orders) throw new Error(`The import lost orders: ${stdout}`);
  return { seconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}
