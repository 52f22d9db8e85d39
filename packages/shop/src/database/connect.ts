import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ShopUnavailableError } from "../errors.js";
import { Database } from "./database.js";
import type { Engine } from "./engine.js";
import { migrate } from "./migrate.js";

/** The path in `file:shop.db`, `file:/srv/shop.db` or `file:///srv/shop.db`. */
export const pathOf = (url: string): string =>
  resolve(decodeURIComponent(url.replace(/^file:(\/\/(localhost)?)?(\/(?=[a-z]:))?/i, "")));

// Each driver is loaded only when it is needed.
async function engineFor(url: string, create: boolean): Promise<Engine> {
  if (/^postgres(ql)?:\/\//i.test(url)) return (await import("./postgres.js")).postgres(url);
  if (!/^file:./i.test(url)) throw new Error("its URL must be like file:shop.db or postgres://user@host/shop");
  const path = pathOf(url);
  if (!existsSync(dirname(path))) throw new Error(`there is no folder ${dirname(path)}`);
  if (!create && !existsSync(path)) {
    throw new Error(`there is no file ${path}. Correct the path, or make the shop with \`toolpact-shop import\``);
  }
  return (await import("./libsql.js")).libsql(path);
}

/** Opens and migrates whatever `makeEngine` gives. */
export async function connectTo(makeEngine: () => Promise<Engine>): Promise<Database> {
  let database: Database | undefined;
  try {
    database = new Database(await makeEngine());
    await migrate(database);
    return database;
  } catch (cause) {
    await database?.close();
    if (cause instanceof ShopUnavailableError) throw cause;
    throw new ShopUnavailableError(`The shop's database can't be opened: ${(cause as Error).message}.`, { cause });
  }
}

/** Only `create` makes a missing file, so that a mistyped path doesn't become an empty shop. */
export const connect = (url: string, { create = false } = {}): Promise<Database> =>
  connectTo(() => engineFor(url, create));
