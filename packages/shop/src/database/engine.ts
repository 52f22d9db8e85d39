import type { Dialect, Kysely, RawBuilder } from "kysely";
import type { ProductWordsRow, Tables } from "./tables.js";

export type Db = Kysely<Tables>;

/** All that differs between libSQL and PostgreSQL. */
export interface Engine {
  name: "libsql" | "postgres";
  dialect: Dialect;
  /** Gives a row if the table of migrations exists. */
  findMigrations: RawBuilder<unknown>;
  /** Keeps other imports and migrations out until the transaction ends. */
  lock?: RawBuilder<unknown>;
  /** Runs on a shop of a known format, outside any transaction. */
  setUp?: RawBuilder<unknown>;
  /** Runs at the end of an import. */
  afterImport?: RawBuilder<unknown>;
  /** A `select` of these rows. A batch is one parameter, so one prepared statement serves every batch. */
  rows(table: string, columns: string[], rows: object[]): RawBuilder<unknown>;
  /** A list for `in`, also as one parameter. */
  list(values: string[]): RawBuilder<string>;
  /** Runs a query of one parameter on a plan that is kept, where the dialect doesn't keep plans itself. */
  prepare?<Row>(text: string): (parameter: string) => Promise<Row[]>;
  /** How the engine's full-text queries are spelled. */
  syntax: { and: string; or: string; word(word: string): string; prefix(word: string): string };
  /** The best `limit` matches of a full-text query, in any order. */
  match(db: Db, query: string, limit: number): Promise<ProductWordsRow[]>;
  /** Whether the database is busy or restarting, so that trying again may work. */
  isPassing(error: unknown): boolean;
}
