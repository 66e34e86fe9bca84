import type { BudgetStore } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import {
  postgresBudgetStore,
  type SqlBudgetStoreOptions,
  sqliteBudgetStore,
} from '@agentrig/cost/sql';

export type Driver = 'redis' | 'ioredis' | 'sqlite' | 'pg' | 'postgres';

/** A store with a client of its own. The location is a URL, or for SQLite a path. */
export async function openStore(
  driver: Driver,
  location: string,
  options: SqlBudgetStoreOptions,
): Promise<{ store: BudgetStore; close(): unknown }> {
  switch (driver) {
    case 'redis': {
      const client = await (await import('redis')).createClient({ url: location }).connect();
      return { store: redisBudgetStore(client, options), close: () => client.destroy() };
    }
    case 'ioredis': {
      const client = new (await import('ioredis')).Redis(location);
      return { store: redisBudgetStore(client, options), close: () => client.disconnect() };
    }
    case 'sqlite':
      return { store: sqliteBudgetStore(location, options), close() {} };
    case 'pg': {
      const { Pool } = await import('pg');
      const pool = new Pool({ connectionString: location }).on('error', () => {});
      // Not awaited, since it would wait for a connection that a test has left hanging.
      return { store: postgresBudgetStore(pool, options), close: () => void pool.end() };
    }
    case 'postgres': {
      const sql = (await import('postgres')).default(location, { onnotice() {} });
      return { store: postgresBudgetStore(sql, options), close: () => sql.end({ timeout: 0 }) };
    }
  }
}
