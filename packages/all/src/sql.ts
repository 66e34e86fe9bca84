export * from '@agentrig/cost/sql';
// All three have these, so `export *` alone would be ambiguous.
export type { PostgresClient, SqliteDatabase } from '@agentrig/gate/sql';
export * from '@agentrig/gate/sql';
export * from '@agentrig/trace/sql';
export {
  postgresState,
  type SqlState,
  type SqlStateOptions,
  sqliteState,
} from './rig/sql-state.js';
