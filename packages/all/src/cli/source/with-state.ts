// Opens the stores that a state already has. The stores would create their tables on first use, so
// none is handed out before its tables have been found.

import {
  BUDGET_SCHEMA,
  listRedisBudgets,
  listSqlBudgets,
  type StoredBudget,
} from '@agentrig/cost/internal';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { memoryGateStore } from '@agentrig/gate';
import { GATE_SCHEMA } from '@agentrig/gate/internal';
import { redisGateStore } from '@agentrig/gate/redis';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { Database } from '@agentrig/internal/sql/database';
import { readSqlOptions } from '@agentrig/internal/sql/options';
import { postgresDatabase } from '@agentrig/internal/sql/postgres';
import type { Schema } from '@agentrig/internal/sql/schema';
import { sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { raw, sql } from '@agentrig/internal/sql/statement';
import { answerWithin } from '@agentrig/internal/store-timeout';
import type { JournalStore } from '@agentrig/trace';
import { JOURNAL_SCHEMA } from '@agentrig/trace/internal';
import type { RigState } from '../../rig/rig-options.js';
import { postgresState, type SqlState, sqliteState } from '../../rig/sql-state.js';
import {
  type Access,
  connectToPostgres,
  connectToRedis,
  connectToSqlite,
  type RedisConnection,
} from './connections.js';
import { hidePasswordsOf } from './passwords.js';
import type { StateSource } from './source.js';

/** A store that the state lacks is an empty one. */
export interface State extends Omit<RigState, 'journal'> {
  /** Throws if the state keeps no runs. */
  journal(): JournalStore;
  listBudgets(): Promise<StoredBudget[]>;
}

/** A person waits longer than a model call should. */
const TIMEOUT_MS = 30_000;

/** Whatever fails names the state, and holds none of its passwords. */
export async function withState<Result>(
  source: StateSource,
  access: Access,
  work: (state: State) => Promise<Result>,
): Promise<Result> {
  const { kind, location, prefix = 'agentrig' } = source;
  const options = { prefix, timeoutMs: TIMEOUT_MS };
  let close = (): unknown => undefined;

  async function open(): Promise<State> {
    if (kind === 'redis') {
      const connection = await connectToRedis(location);
      close = connection.close;
      return redisState(connection, prefix);
    }
    readSqlOptions(options);
    if (kind === 'postgres') {
      const { client, ...connection } = await connectToPostgres(location);
      close = connection.close;
      return sqlState(postgresDatabase(client), postgresState(client, options), prefix);
    }
    const { client, ...connection } = await connectToSqlite(location, access);
    close = connection.close;
    return sqlState(sqliteDatabase(client, TIMEOUT_MS), sqliteState(client, options), prefix);
  }

  try {
    return await open()
      .then(work)
      .finally(() => close());
  } catch (error) {
    throw new Error(`${location}: ${hidePasswordsOf(location, describeError(error))}`);
  }
}

async function redisState({ client, send }: RedisConnection, prefix: string): Promise<State> {
  const options = { prefix, timeoutMs: TIMEOUT_MS };
  const stores = {
    gate: redisGateStore(client, options),
    budgets: redisBudgetStore(client, options),
  };
  const ask = async (...command: string[]) => answerWithin(TIMEOUT_MS, send(...command), 'Redis');

  async function* keysUnder(start: string): AsyncGenerator<string> {
    const pattern = `${start.replace(/[*?[\]\\]/g, '\\$&')}*`;
    let cursor = '0';
    do {
      const page = await ask('SCAN', cursor, 'MATCH', pattern, 'COUNT', '5000');
      const [next, keys] = page as [string, string[]];
      yield* keys;
      cursor = next;
    } while (cursor !== '0');
  }

  // Under a mistyped prefix, "nothing is unresolved" would be a wrong answer.
  if ((await keysUnder(`${prefix}:`).next()).done) {
    throw new Error(
      `it has no keys with the prefix '${prefix}'. Pass the prefix that your stores use as --prefix.`,
    );
  }
  return {
    ...stores,
    journal() {
      throw new Error('Redis keeps once keys and budgets, but no runs. Name the folder of traces.');
    },
    listBudgets: () => listRedisBudgets({ send: ask, keysUnder }, prefix),
  };
}

async function sqlState(database: Database, stores: SqlState, prefix: string): Promise<State> {
  const versions = await readVersions(database, prefix);

  function has({ name, migrations }: Schema): boolean {
    const version = versions.get(name);
    if (version === undefined || version === migrations.length) return version !== undefined;
    throw new Error(
      `its ${name} tables have version ${version}, and this command reads version ${migrations.length}. Use the release of agentrig that the application uses.`,
    );
  }

  return {
    gate: has(GATE_SCHEMA) ? stores.gate : memoryGateStore(),
    budgets: stores.budgets,
    journal() {
      if (has(JOURNAL_SCHEMA)) return stores.journal;
      throw new Error('it has no durable runs. For other runs, name the folder of traces.');
    },
    listBudgets: async () => (has(BUDGET_SCHEMA) ? listSqlBudgets(database, prefix) : []),
  };
}

async function readVersions(database: Database, prefix: string): Promise<Map<string, number>> {
  const tables = await database.read<{ name: string }>(
    database.dialect === 'sqlite'
      ? sql`SELECT name FROM sqlite_master WHERE type = 'table'`
      : sql`SELECT tablename AS name FROM pg_tables WHERE schemaname = ANY (current_schemas(false))`,
  );
  const names = new Set(tables.map(({ name }) => name));
  if (!names.has(`${prefix}_versions`)) {
    const others = [...names]
      .flatMap((name) => /^(.+)_(?:once|runs|budget_totals)$/.exec(name)?.[1] ?? [])
      .filter((other) => names.has(`${other}_versions`));
    const hint =
      others.length > 0 ? ` Try --prefix ${[...new Set(others)].slice(0, 5).join(' or ')}.` : '';
    throw new Error(`it has no tables with the prefix '${prefix}'.${hint}`);
  }
  const rows = await database.read<{ name: string; version: unknown }>(
    sql`SELECT name, version FROM ${raw(`${prefix}_versions`)}`,
  );
  return new Map(rows.map(({ name, version }) => [name, Number(version)]));
}

/** A host with several addresses fails with an `AggregateError` that has no message. */
function describeError(error: unknown): string {
  return describeThrown(error instanceof AggregateError ? error.errors[0] : error);
}
