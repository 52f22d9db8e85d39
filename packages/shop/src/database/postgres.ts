import { createHash } from "node:crypto";
import { PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Db, Engine } from "./engine.js";
import type { ProductWordsRow } from "./tables.js";

/** Any number will do, as long as every release uses the same one. */
const SHOP_LOCK = 7_466_722;
/** Network errors, and PostgreSQL's codes for a lost connection, a shutdown, a start-up and too many clients. */
const PASSING_CODE = /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|EAI_AGAIN|08...|57P0[123]|53300)$/;
const PASSING_MESSAGE = /^(Connection terminated|Client has encountered a connection error|timeout exceeded)/;

async function match(db: Db, query: string, limit: number): Promise<ProductWordsRow[]> {
  const { rows } = await sql<ProductWordsRow>`
    select product_id, title, labels, body, codes, prefixes from product_words
    where document @@ to_tsquery('simple', ${query})
    order by ts_rank(document, to_tsquery('simple', ${query})) desc, product_id limit ${limit}`.execute(db);
  return rows;
}

export function postgres(url: string): Engine {
  // pg gives these as text, since they can pass 2^53. Imports refuse any amount that does.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({ connectionString: url, types, allowExitOnIdle: true, connectionTimeoutMillis: 5_000 });
  // The pool drops a broken connection by itself, but an error event that nobody hears would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return {
    name: "postgres",
    dialect: new PostgresDialect({ pool }),
    // Not to_regclass, whose cache can miss a table made while this transaction waited for the lock.
    findMigrations: sql`select 1 from pg_tables where tablename = 'shop_migrations' and schemaname = current_schema()`,
    lock: sql`select pg_advisory_xact_lock(${sql.lit(SHOP_LOCK)})`,
    afterImport: sql`analyze products, variants, product_words, orders, order_items, refunds`,
    rows: (table, columns, rows) =>
      sql`select ${sql.join(columns.map(sql.ref))}
        from json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`,
    list: (values) => sql`(select unnest(${values}::text[]))`,
    prepare(text) {
      const name = createHash("sha1").update(text).digest("hex");
      return async (parameter) => (await pool.query({ name, text, values: [parameter] })).rows;
    },
    syntax: { and: " & ", or: " | ", word: (word) => `'${word}'`, prefix: (word) => `'${word}':*` },
    match,
    isPassing: (error) =>
      error instanceof Error &&
      (PASSING_CODE.test((error as { code?: string }).code ?? "") || PASSING_MESSAGE.test(error.message)),
  };
}
