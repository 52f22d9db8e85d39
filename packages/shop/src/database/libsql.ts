import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type RawBuilder,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
  sql,
} from "kysely";
import Libsql from "libsql";
import type { Db, Engine } from "./engine.js";
import type { ProductWordsRow } from "./tables.js";

/** libSQL blocks the thread while it waits for a lock, so longer waits are left to `Database.attempt`. */
const BUSY_TIMEOUT_MS = 20;

class WritingDriver extends SqliteDriver {
  // A plain `begin` takes the write lock only at its first write, when what it has read may be stale.
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** Prepares each statement once. libSQL frees statements only when they are collected, which a long import outruns. */
function withKeptStatements(file: Libsql.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => file.close(),
    prepare(text: string): SqliteStatement {
      const kept = statements.get(text);
      if (kept) return kept;
      const statement = file.prepare(text) as unknown as SqliteStatement;
      statements.set(text, statement);
      return statement;
    },
  };
}

async function match(db: Db, query: string, limit: number): Promise<ProductWordsRow[]> {
  const fetch = async (order: RawBuilder<unknown>): Promise<ProductWordsRow[]> => {
    const { rows } = await sql<ProductWordsRow>`
      select product_id, title, labels, body, codes, prefixes from product_words where number in
        (select rowid from product_search where product_search match ${query} ${order} limit ${limit})`.execute(db);
    return rows;
  };
  // bm25 counts every product that holds each word, so it is asked only when there are too many matches to take all.
  const unranked = await fetch(sql``);
  return unranked.length < limit ? unranked : fetch(sql`order by bm25(product_search, 10, 4, 1, 100, 2)`);
}

export function libsql(path: string, pragmas = ""): Engine {
  const file = new Libsql(path, { timeout: BUSY_TIMEOUT_MS });
  // Checkpoints after every write, so that a copy of the one file is the whole shop.
  file.exec(`pragma wal_autocheckpoint = 1; pragma journal_size_limit = 1000000; pragma temp_store = file; ${pragmas}`);
  const config = { database: withKeptStatements(file) };
  return {
    name: "libsql",
    dialect: Object.assign(new SqliteDialect(config), { createDriver: (): Driver => new WritingDriver(config) }),
    findMigrations: sql`select 1 from sqlite_master where name = 'shop_migrations'`,
    // Lets the packs go on reading during an import.
    setUp: pragmas ? undefined : sql`pragma journal_mode = wal`,
    rows: (_table, columns, rows) =>
      sql`select ${sql.join(columns.map((column) => sql`value ->> ${sql.lit(column)}`))}
        from json_each(${JSON.stringify(rows)})`,
    list: (values) => sql`(select value from json_each(${JSON.stringify(values)}))`,
    syntax: { and: " AND ", or: " OR ", word: (word) => `"${word}"`, prefix: (word) => `"${word}"*` },
    match,
    isPassing: (error) => /^SQLITE_BUSY/.test((error as { code?: string }).code ?? ""),
  };
}
