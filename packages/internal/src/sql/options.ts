import { checkDuration, mustBe } from '../arguments.js';
import { DEFAULT_STORE_TIMEOUT_MS } from '../store-timeout.js';

/** The options that every SQL store has. */
export interface SqlOptions {
  /**
   * Starts the name of every table, to keep applications apart. It has up to 40 lowercase letters,
   * digits and underscores. Default: `'agentrig'`.
   */
  readonly prefix?: string | undefined;
  /** How long to wait for the database before taking it to be down. Default: 2,000. */
  readonly timeoutMs?: number | undefined;
}

export const SQL_OPTION_NAMES = ['prefix', 'timeoutMs'] as const;

export interface SqlSettings {
  readonly prefix: string;
  readonly timeoutMs: number;
}

/** Both databases ignore the case of a name, and each reserves one beginning for itself. */
const PREFIX = /^(?!(pg|sqlite)(_|$))[a-z][a-z0-9_]{0,39}$/;

/** The prefix is the only text that a user gives which becomes SQL, so it is checked closely. */
export function readSqlOptions(options: SqlOptions): SqlSettings {
  const { prefix = 'agentrig', timeoutMs = DEFAULT_STORE_TIMEOUT_MS } = options;
  if (typeof prefix !== 'string' || !PREFIX.test(prefix)) {
    throw mustBe(
      'prefix',
      'up to 40 lowercase letters, digits and underscores that start with a letter, but not with pg_ or sqlite_',
      prefix,
    );
  }
  checkDuration('timeoutMs', timeoutMs);
  return { prefix, timeoutMs };
}
