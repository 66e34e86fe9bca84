import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { type Database, query, type Transaction } from '@agentrig/internal/sql/database';
import {
  readSqlOptions,
  SQL_OPTION_NAMES,
  type SqlOptions,
  type SqlSettings,
} from '@agentrig/internal/sql/options';
import { type PostgresClient, postgresDatabase, turnsOn } from '@agentrig/internal/sql/postgres';
import { withSchema } from '@agentrig/internal/sql/schema';
import { type SqliteDatabase, sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import type { Statement } from '@agentrig/internal/sql/statement';
import { MAX_TIMER_MS, sleep } from '@agentrig/internal/timers';
import type {
  JournalStore,
  JournalWrite,
  OpenedRun,
  RunEnding,
  RunKey,
  RunLease,
  StoredRun,
  StoredWait,
} from '../journal-store.js';
import { fromColumn, type Integer, type KeyRow, type RunRow, toKey, toRun } from './rows.js';
import { JOURNAL_SCHEMA } from './schema.js';
import { JournalTables, type Position } from './tables.js';

/** Options of `sqliteJournal` and `postgresJournal`. */
export interface SqlJournalOptions extends SqlOptions {
  /**
   * How long a durable run stays with a process that has stopped renewing its lease, and so how soon
   * after a crash another can resume it. Default: 15,000.
   */
  readonly leaseMs?: number | undefined;
}

interface Settings extends SqlSettings {
  readonly leaseMs: number;
}

/** Sends a request that moves about `size` characters, and limits the wait for its answer. */
type Ask = <Answer>(request: () => Promise<Answer>, size?: number) => Promise<Answer>;

const DEFAULT_LEASE_MS = 15_000;
/** A request has one more `timeoutMs` for each so many characters, or a large one could never pass. */
const SIZE_PER_TIMEOUT = 1_000_000;

/**
 * Keeps durable runs in a SQLite file, which the processes of one machine may share. The file and
 * its tables are created on first use.
 *
 * @param database A path, or an open database of `node:sqlite`, `bun:sqlite`, `better-sqlite3` or
 * `libsql`, which stays yours to close.
 * @example
 * const rig = createRig({ state: { gate, budgets, journal: sqliteJournal('runs.db') } });
 */
export function sqliteJournal(
  database: string | SqliteDatabase,
  options: SqlJournalOptions = {},
): JournalStore {
  const settings = readOptions('sqliteJournal', options);
  // SQLite gives up on a lock by itself, and waits for nothing else.
  return sqlJournal(sqliteDatabase(database, settings.timeoutMs), settings, (request) => request());
}

/**
 * Keeps durable runs in PostgreSQL, so that any machine can resume them. The tables are created on
 * first use.
 *
 * @param client A `Pool` of `pg` or a client of `postgres`, which stays yours to close.
 * @example
 * const rig = createRig({ state: { gate, budgets, journal: postgresJournal(pool) } });
 */
export function postgresJournal(
  client: PostgresClient,
  options: SqlJournalOptions = {},
): JournalStore {
  const settings = readOptions('postgresJournal', options);
  const database = postgresDatabase(client, settings.timeoutMs);
  const turns = turnsOn(client);
  return sqlJournal(database, settings, (request, size = 0) =>
    turns.take(settings.timeoutMs * (1 + Math.floor(size / SIZE_PER_TIMEOUT)), request),
  );
}

function readOptions(owner: string, options: SqlJournalOptions): Settings {
  checkOptionNames(owner, options, [...SQL_OPTION_NAMES, 'leaseMs']);
  const { leaseMs = DEFAULT_LEASE_MS } = options;
  // With an endless lease, a run that crashed could never be resumed.
  if (typeof leaseMs !== 'number' || !(leaseMs > 0 && leaseMs <= MAX_TIMER_MS)) {
    throw mustBe('leaseMs', 'a number of milliseconds above 0 and under 24 days', leaseMs);
  }
  return { ...readSqlOptions(options), leaseMs };
}

function sqlJournal(bare: Database, { prefix, leaseMs }: Settings, ask: Ask): JournalStore {
  const database = withSchema(bare, JOURNAL_SCHEMA, prefix);
  const tables = new JournalTables(database.dialect, prefix, leaseMs);

  async function get(key: RunKey): Promise<StoredRun | undefined> {
    const [row] = await ask(() => database.read<RunRow>(tables.get(key)));
    return row && toRun(row);
  }

  /** As many entries as the run had when its row was read. None of them can change afterwards. */
  async function entriesOf(row: KeyRow): Promise<string[]> {
    const count = Number(row.count);
    if (count === 0) return [];
    const [total] = await ask(() => database.read<{ size: Integer | null }>(tables.sizeOf(row)));
    const rows = await ask(
      () => database.read<{ entry: string }>(tables.entries(row)),
      Number(total?.size),
    );
    if (rows.length === count) return rows.map(({ entry }) => fromColumn(entry));
    // Resuming without an entry would repeat what it records.
    throw new Error(`The run has ${rows.length} of its ${count} entries. The rest were deleted.`);
  }

  /** If it fails after the run was taken, it gives the run back, so that a retry need not wait. */
  async function take(
    lease: RunLease,
    statement: Statement,
    size = 0,
  ): Promise<OpenedRun | undefined> {
    let taking: Promise<RunRow[]> | undefined;
    try {
      const [row] = await ask(() => {
        taking = database.write<RunRow>(statement);
        return taking;
      }, size);
      return row && { isOwned: true, run: toRun(row), entries: await entriesOf(row) };
    } catch (error) {
      taking?.then(([row]) => row && database.write(tables.giveBack(lease))).catch(() => {});
      throw error;
    }
  }

  /** One statement needs no transaction, which on PostgreSQL would cost two more round trips. */
  function commit(statements: readonly Statement[]): Promise<unknown[]> {
    const [only, ...more] = statements;
    if (only && more.length === 0) return database.write(only);
    return database.transaction(() => runAll(statements));
  }

  /** Whether a write was accepted. One that would leave a gap is the caller's mistake, and throws. */
  async function append(
    lease: RunLease,
    write: JournalWrite,
    send: () => Promise<unknown[]>,
  ): Promise<boolean> {
    const size = write.entries.reduce((sum, { length }) => sum + length, write.setup?.length ?? 0);
    if ((await ask(send, size)).length > 0) return true;
    const [held] = await ask(() => database.read<{ count: Integer }>(tables.held(lease)));
    if (!held) return false;
    throw mustBe('offset', `at most ${held.count}, the number of the run's entries`, write.offset);
  }

  function* closeWithWaits(lease: RunLease, ending: RunEnding): Transaction<unknown[]> {
    const run = yield* tables.lockWaits(lease);
    if (!run) return [];
    const waits = ending.waits ? replaceUndecided(run.waits, ending.waits) : run.waits;
    return yield* runAll(tables.close(lease, ending, waits));
  }

  function* decide(key: RunKey, waitId: string, decision: string): Transaction<boolean> {
    const run = yield* tables.lockWaits(key);
    const open = run?.waits.find((wait) => wait.id === waitId && wait.decision === undefined);
    if (!run || !open) return false;
    const waits = run.waits.map((wait) => (wait === open ? { ...wait, decision } : wait));
    yield tables.storeDecision(key, run.status, waits);
    return true;
  }

  return {
    leaseMs,
    get,

    async entries(key) {
      const [row] = await ask(() => database.read<KeyRow>(tables.find(key)));
      return row ? entriesOf(row) : [];
    },

    async open(lease, { from, setup }) {
      for (;;) {
        const opened = await take(lease, tables.take(lease, from, setup), setup?.length);
        if (opened) return opened;
        const run = await get(lease);
        // The run may have changed since, and a refusal must come with a status that explains it.
        const isFree = run ? from.includes(run.status) : setup !== undefined;
        if (!isFree) return { isOwned: false, run };
      }
    },

    write: async (lease, write) => append(lease, write, () => commit(tables.write(lease, write))),

    close: async (lease, ending) =>
      append(lease, ending, () =>
        ending.waits || ending.status === 'paused'
          ? database.transaction(() => closeWithWaits(lease, ending))
          : commit(tables.close(lease, ending)),
      ),

    async list(filter) {
      const { limit, cursor } = filter;
      const after = cursor === undefined ? undefined : parseCursor(cursor);
      // One row more tells whether there is another page.
      const statement = tables.list({ ...filter, limit: limit + 1 }, after);
      const rows = await ask(() => database.read<RunRow>(statement));
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      const runs = rows.slice(0, limit).map(toRun);
      return last ? { runs, cursor: `${last.created}-${last.serial}` } : { runs };
    },

    decide: (key, waitId, decision) =>
      ask(() => database.transaction(() => decide(key, waitId, decision))),

    cancel: async (key) => (await ask(() => database.write(tables.cancel(key)))).length > 0,

    async prune(filter) {
      const removed: RunKey[] = [];
      for (const status of filter.statuses) {
        while (removed.length < filter.limit) {
          const rest = { ...filter, limit: filter.limit - removed.length };
          const rows = await ask(() => database.transaction(() => tables.pruneSome(status, rest)));
          if (rows.length === 0) break;
          removed.push(...rows.map(toKey));
          // SQLite never waits, so timers and other processes would get no turn until the end.
          await sleep(1, undefined);
        }
      }
      return removed;
    },
  };
}

/** Gives the rows of the last statement. */
function* runAll(statements: readonly Statement[]): Transaction<unknown[]> {
  let rows: unknown[] = [];
  for (const statement of statements) rows = yield* query(statement);
  return rows;
}

function replaceUndecided(
  stored: readonly StoredWait[],
  given: NonNullable<RunEnding['waits']>,
): StoredWait[] {
  const decided = stored.filter(({ decision }) => decision !== undefined);
  const waits = new Map(decided.map((wait) => [wait.id, wait]));
  for (const { id, kind, detail } of given) {
    const wait = waits.get(id) ?? { id, kind, detail };
    // Deleting it first moves it to the end.
    waits.delete(id);
    waits.set(id, wait);
  }
  return [...waits.values()];
}

function parseCursor(cursor: string): Position {
  const match = /^(\d{1,15})-(\d{1,15})$/.exec(cursor);
  if (!match) throw mustBe('cursor', 'that of the page before', cursor);
  return { createdAt: Number(match[1]), serial: Number(match[2]) };
}
