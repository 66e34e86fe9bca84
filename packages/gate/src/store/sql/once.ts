// `once` records. Each change is one statement that names the state it expects, so it is atomic under
// READ COMMITTED, and does no harm when it arrives late or twice.

import { type Database, NOW } from '@agentrig/internal/sql/database';
import { rowKey, type Statement, sql } from '@agentrig/internal/sql/statement';
import { wholeMs } from '../durations.js';
import type { OnceId, OnceRecord, OnceStore, OpenRecord } from '../gate-store.js';
import { onceText, parseOnceText } from '../ids.js';
import { sweeper } from './sweeper.js';

interface OpenRow {
  readonly state: OpenRecord['state'];
  readonly token: string;
  readonly args: string;
  readonly started: unknown;
  readonly run_id: string | null;
  readonly error: string | null;
}

interface DoneRow {
  readonly state: 'done';
  readonly args: string;
  readonly result: string | null;
}

export function sqlOnce(database: Database, table: Statement, keptKeys: Statement): OnceStore {
  const now = NOW[database.dialect];
  const isUnkept = sql`NOT EXISTS (SELECT 1 FROM ${keptKeys} WHERE once_id = id)`;
  const sweep = sweeper(database, table, isUnkept);
  const recordColumns = sql`token, args, result, run_id, error, started_at AS started,
    CASE WHEN token IS NULL THEN 'done' WHEN lease_ends_at > ${now} THEN 'running'
      ELSE 'unknown' END AS state`;

  async function inspect(id: OnceId): Promise<OnceRecord | undefined> {
    const [row] = await database.read<OpenRow | DoneRow>(sql`SELECT ${recordColumns} FROM ${table}
      WHERE id = ${keyOf(id)} AND (expires_at IS NULL OR expires_at > ${now} OR NOT ${isUnkept})`);
    if (row?.state !== 'done') return row && toOpenRecord(row);
    return { state: 'done', args: row.args, result: row.result ?? undefined };
  }

  async function deleteIfExpired(key: string): Promise<void> {
    await database.write(
      sql`DELETE FROM ${table} WHERE id = ${key} AND expires_at <= ${now} AND ${isUnkept}`,
    );
  }

  return {
    inspect,

    async claim(id, claim, leaseMs) {
      const { token, args, runId } = claim;
      const key = keyOf(id);
      for (;;) {
        // `DO UPDATE` could replace an expired result too, but would make every repeat a commit.
        const [taken] = await database.write<Pick<OpenRow, 'started'>>(sql`
          INSERT INTO ${table} (id, long_id, token, args, run_id, started_at, lease_ends_at)
          VALUES (${key}, ${longIdOf(id, key)}, ${token}, ${args}, ${toColumn(runId)},
            ${now}, ${now} + ${wholeMs(leaseMs)})
          ON CONFLICT (id) DO NOTHING RETURNING started_at AS started`);
        if (taken) {
          sweep();
          return { ...claim, state: 'running', startedAt: Number(taken.started) };
        }
        const standing = await inspect(id);
        if (standing) return standing;
        await deleteIfExpired(key);
      }
    },

    async renew(id, token, leaseMs) {
      await database.write(sql`UPDATE ${table} SET lease_ends_at = ${now} + ${wholeMs(leaseMs)}
        WHERE ${heldBy(id, token)} AND lease_ends_at <> 0`);
    },

    async abandon(id, token, error) {
      await database.write(sql`UPDATE ${table}
        SET lease_ends_at = 0, error = coalesce(${toColumn(error)}, error) WHERE ${heldBy(id, token)}`);
    },

    async release(id, token) {
      const released = await database.write(
        sql`DELETE FROM ${table} WHERE ${heldBy(id, token)} RETURNING id`,
      );
      return released.length > 0;
    },

    async complete(id, { token, args }, result, ttlMs) {
      const expiry = sql`${now} + ${wholeMs(ttlMs)}`;
      const settled = await database.write(sql`UPDATE ${table}
        SET token = NULL, lease_ends_at = NULL, run_id = NULL, error = NULL,
          result = ${result ?? null}, expires_at = ${expiry}
        WHERE ${heldBy(id, token)} RETURNING id`);
      if (settled.length > 0) return true;

      // The claim no longer holds the key, so the result is stored only if nobody else does.
      const key = keyOf(id);
      const stored = await database.write(sql`
        INSERT INTO ${table} AS standing (id, long_id, args, result, started_at, expires_at)
        VALUES (${key}, ${longIdOf(id, key)}, ${args}, ${result ?? null}, ${now}, ${expiry})
        ON CONFLICT (id) DO UPDATE SET args = excluded.args, result = excluded.result,
          started_at = excluded.started_at, expires_at = excluded.expires_at
        WHERE standing.expires_at <= ${now}
          AND NOT EXISTS (SELECT 1 FROM ${keptKeys} WHERE once_id = ${key}) RETURNING id`);
      return stored.length > 0;
    },

    async listUnknown() {
      // With only an upper bound, PostgreSQL would scan a table for which it has no statistics yet.
      const rows = await database.read<OpenRow & { readonly id: string }>(sql`
        SELECT coalesce(long_id, id) AS id, ${recordColumns} FROM ${table}
        WHERE lease_ends_at BETWEEN 0 AND ${now}`);
      return rows.map((row) => ({ ...parseOnceText(row.id), ...toOpenRecord(row) }));
    },

    async keep(id, runKey) {
      const key = keyOf(id);
      await deleteIfExpired(key);
      await database.write(sql`INSERT INTO ${keptKeys} (once_id, run)
        VALUES (${key}, ${rowKey(runKey)}) ON CONFLICT (once_id, run) DO NOTHING`);
    },

    async isKept(id, runKey) {
      const rows = await database.read(
        sql`SELECT 1 FROM ${keptKeys} WHERE once_id = ${keyOf(id)} AND run = ${rowKey(runKey)}`,
      );
      return rows.length > 0;
    },

    async releaseRun(runKey) {
      await database.write(sql`DELETE FROM ${keptKeys} WHERE run = ${rowKey(runKey)}`);
    },

    async eraseTenant(tenant) {
      // Only an id's middle part can match, since the quotes inside a JSON string are escaped.
      const part = `",${JSON.stringify(tenant)},"`;
      const text = sql`coalesce(long_id, id)`;
      await database.write(sql`UPDATE ${table} SET args = 'null', result = NULL
        WHERE replace(${text}, ${part}, '') <> ${text}`);
    },
  };
}

function keyOf({ toolName, tenant, key }: OnceId): string {
  return rowKey(toolName, tenant, key);
}

/** The id's text if the row's key is only a digest of it. */
function longIdOf(id: OnceId, key: string): string | null {
  const text = onceText(id);
  return text === key ? null : text;
}

function heldBy(id: OnceId, token: string): Statement {
  return sql`id = ${keyOf(id)} AND token = ${token}`;
}

/** JSON escapes the NUL characters and lone surrogates that a database would refuse or alter. */
function toColumn(text: string | undefined): string | null {
  return text === undefined ? null : JSON.stringify(text);
}

function toOpenRecord({ state, token, args, started, run_id, error }: OpenRow): OpenRecord {
  return {
    state,
    token,
    args,
    startedAt: Number(started),
    ...(run_id !== null && { runId: JSON.parse(run_id) }),
    ...(error !== null && { error: JSON.parse(error) }),
  };
}
