import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Libsql from 'libsql';
import { Pool } from 'pg';
import postgres from 'postgres';
import type { PostgresClient } from '../sql/postgres.js';
import type { SqliteDatabase } from '../sql/sqlite.js';
import { pgBouncerUrl, postgresUrl } from './postgres-url.js';

/** The databases that one test file can use, by name. */
export interface TestDatabases {
  readonly sqlite: [name: string, source: string | SqliteDatabase][];
  /** Empty without a PostgreSQL. */
  readonly postgres: [name: string, client: PostgresClient][];
  /** A table prefix that no other test has. */
  newPrefix(): string;
  /** Drops the tables of those prefixes, and closes everything. Pass it to `afterAll`. */
  close(): Promise<void>;
}

export function openTestDatabases(): TestDatabases {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-sql-'));
  const opened = Object.entries(sqliteDrivers()).map(
    ([name, Driver], index) =>
      [`a ${name} database`, new Driver(join(folder, `${index}.db`))] as const,
  );
  const servers = Object.entries({ '': postgresUrl, ' behind PgBouncer': pgBouncerUrl }).flatMap(
    ([where, url]) =>
      url
        ? {
            where,
            pool: new Pool({ connectionString: url }),
            sql: postgres(url, { onnotice() {} }),
          }
        : [],
  );
  const stem = `t${crypto.randomUUID().slice(0, 8)}`;
  let prefixes = 0;
  return {
    sqlite: [
      ['a SQLite path', join(folder, 'path.db')],
      ...opened.map(([name, database]): [string, SqliteDatabase] => [name, database]),
    ],
    postgres: servers.flatMap(({ where, pool, sql }): TestDatabases['postgres'] => [
      [`pg${where}`, pool],
      [`postgres${where}`, sql],
    ]),
    newPrefix: () => `${stem}_${++prefixes}`,
    async close() {
      const pool = servers[0]?.pool;
      const own = 'SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)';
      for (const { tablename } of (await pool?.query(own, [stem]))?.rows ?? []) {
        await pool?.query(`DROP TABLE IF EXISTS ${tablename} CASCADE`);
      }
      await Promise.all(servers.flatMap((server) => [server.pool.end(), server.sql.end()]));
      for (const [, database] of opened) database.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

type SqliteDriver = new (path: string) => SqliteDatabase & { close(): void };

/** Node 20 has no `node:sqlite`, and better-sqlite3 crashes it. */
function sqliteDrivers(): Record<string, SqliteDriver> {
  if (!process.getBuiltinModule('node:sqlite')) return { libsql: Libsql };
  const require = createRequire(import.meta.url);
  return {
    libsql: Libsql,
    'node:sqlite': require('node:sqlite').DatabaseSync,
    'better-sqlite3': require('better-sqlite3'),
  };
}
