import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RigState } from '@agentrig/all';
import { postgresState, sqliteState } from '@agentrig/all/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { Pool } from 'pg';

export const DATABASE_TITLES = { sqlite: 'SQLite', postgres: 'PostgreSQL' } as const;
export type DatabaseName = keyof typeof DATABASE_TITLES;

/** Longer than any trial, so that a busy machine can neither end a lease nor time out a store. */
export const LONG_MS = 600_000;

/** One set of tables. It can be sent to another process. */
export interface Tables {
  /** A SQLite file. Without one, the tables are in PostgreSQL. */
  readonly file: string | undefined;
  readonly prefix: string;
}

/** It connects on first use. */
const pool = new Pool({ connectionString: postgresUrl });

export function openState({ file, prefix }: Tables, leaseMs: number): RigState {
  const options = { prefix, leaseMs, timeoutMs: LONG_MS };
  return file ? sqliteState(file, options) : postgresState(pool, options);
}

/** Hands out tables, and removes them at the end. */
export class Databases {
  // A kill loses nothing that the kernel has been given, so a real disk would only add its waits.
  readonly #folder = mkdtempSync(
    join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'agentrig-crashes-'),
  );
  readonly #stem = `crashes_${crypto.randomUUID().slice(0, 8)}`;
  #count = 0;

  newTables(database: DatabaseName): Tables {
    const prefix = `${this.#stem}_${++this.#count}`;
    return { prefix, file: database === 'sqlite' ? join(this.#folder, `${prefix}.db`) : undefined };
  }

  async remove(): Promise<void> {
    rmSync(this.#folder, { recursive: true, force: true });
    if (!postgresUrl) return;
    const own = 'SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)';
    const { rows } = await pool.query<{ tablename: string }>(own, [this.#stem]);
    const names = rows.map(({ tablename }) => tablename).join();
    if (names) await pool.query(`DROP TABLE ${names} CASCADE`);
  }
}
