import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Libsql from "libsql";
import { connectTo, pathOf } from "./connect.js";
import type { Database } from "./database.js";
import { libsql } from "./libsql.js";

/** Opens a private copy of a shop's file. The original is only read. */
export function openCopy(url: string): Promise<Database> {
  return connectTo(async () => {
    if (!/^file:/i.test(url)) throw new Error("TOOLPACT_SANDBOX_SHOP must be like file:shop.db");
    const path = pathOf(url);
    if (!existsSync(path)) throw new Error(`TOOLPACT_SANDBOX_SHOP names ${path}, and there is no such file`);
    const folder = mkdtempSync(join(tmpdir(), "toolpact-shop-"));
    try {
      const copy = join(folder, "shop.db");
      const original = new Libsql(`${pathToFileURL(path)}?mode=ro`, { timeout: 5_000 });
      original.exec(`vacuum into '${copy.replaceAll("'", "''")}'`);
      original.close();
      return libsql(copy, "pragma journal_mode = memory");
    } finally {
      // An open file outlives its name, so nothing is left however the sandbox ends. Windows won't remove one.
      if (process.platform !== "win32") rmSync(folder, { recursive: true });
    }
  });
}
