import type { GateStore } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { Pool } from 'pg';
import postgres from 'postgres';
import { connectRedis } from './connect-redis.test-support.js';

/** A store on a new client of the package `kind`, or on the file at `url` if that is `sqlite`. */
export async function openStore(
  kind: string,
  url: string,
  timeoutMs: number,
): Promise<{ store: GateStore; close(): void | Promise<void> }> {
  if (kind === 'sqlite') return { store: sqliteGateStore(url, { timeoutMs }), close() {} };
  if (kind === 'pg') {
    const pool = new Pool({ connectionString: url }).on('error', () => {});
    return { store: postgresGateStore(pool, { timeoutMs }), close: () => pool.end() };
  }
  if (kind === 'postgres') {
    const sql = postgres(url, { onnotice() {} });
    return { store: postgresGateStore(sql, { timeoutMs }), close: () => sql.end() };
  }
  const { client, close } = await connectRedis(kind, url);
  return { store: redisGateStore(client, { timeoutMs }), close };
}
