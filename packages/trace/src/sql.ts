export type { PostgresClient } from '@agentrig/internal/sql/postgres';
export type { SqliteDatabase } from '@agentrig/internal/sql/sqlite';
export {
  postgresJournal,
  type SqlJournalOptions,
  sqliteJournal,
} from './journal/store/sql/sql-journal.js';
