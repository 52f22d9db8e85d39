import { sql } from "kysely";
import type { Database } from "./database.js";
import type { Db, Engine } from "./engine.js";
import { shopTables } from "./migrations/1-shop.js";
import { searchIndex } from "./migrations/2-search.js";

/** A released migration never changes: add another. */
const MIGRATIONS = [shopTables, searchIndex];

async function versionOf(db: Db, engine: Engine): Promise<number> {
  if ((await engine.findMigrations.execute(db)).rows.length === 0) return 0;
  const applied = await db.selectFrom("shop_migrations").select("version").execute();
  const version = Math.max(0, ...applied.map((row) => row.version));
  if (version <= MIGRATIONS.length) return version;
  throw new Error(
    `a newer release wrote it (format ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade @toolpact/shop`,
  );
}

/**
 * Brings a shop to this release's format. Kysely's own migrator takes no lock and no transaction on SQLite, and
 * writes before it looks.
 */
export async function migrate(database: Database): Promise<void> {
  const { db, engine } = database;
  const found = await database.attempt(() => versionOf(db, engine));
  await database.attempt(async () => engine.setUp?.execute(db));
  if (found === MIGRATIONS.length) return;
  await database.write(async (transaction) => {
    // Another process may have done the work while this one waited for the lock.
    let version = await versionOf(transaction, engine);
    for (const migration of MIGRATIONS.slice(version)) {
      for (const statement of migration(engine)) await sql.raw(statement).execute(transaction);
      await transaction.insertInto("shop_migrations").values({ version: ++version }).execute();
    }
  });
}
