export type { PostgresClient } from '@agentrig/internal/sql/postgres';
export type { SqliteDatabase } from '@agentrig/internal/sql/sqlite';
export {
  postgresGateStore,
  type SqlGateStoreOptions,
  sqliteGateStore,
} from './store/sql/sql-gate-store.js';
