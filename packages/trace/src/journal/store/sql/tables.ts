// Every statement that the SQL journals send.

import {
  type Dialect,
  FOR_UPDATE,
  NOW,
  query,
  type Transaction,
} from '@agentrig/internal/sql/database';
import { isOneOf, itemsOf } from '@agentrig/internal/sql/lists';
import { list, raw, rowKey, type Statement, sql } from '@agentrig/internal/sql/statement';
import type {
  JournalWrite,
  PruneFilter,
  RunEnding,
  RunFilter,
  RunKey,
  RunLease,
  RunStatus,
  StoredWait,
  WaitKind,
} from '../journal-store.js';
import { idOf, type KeyRow, longIdOf, type RunRow, toColumn } from './rows.js';

/** The last run of the page before. */
export interface Position {
  readonly createdAt: number;
  readonly serial: number;
}

const END_OF_TIME = Number.MAX_SAFE_INTEGER;
const WAIT_COLUMNS: Readonly<Record<WaitKind, string>> = {
  approval: 'needs_approval',
  unknown_outcome: 'needs_outcome',
};
const KEY_COLUMNS = 'serial, coalesce(long_id, id) AS name, entry_count AS count';

/** A transaction of `prune` stays short, since SQLite's holds up every other writer. */
const RUNS_PER_PRUNE = 200;
const ENTRIES_PER_PRUNE = 5_000;

export class JournalTables {
  readonly #dialect: Dialect;
  readonly #runs: Statement;
  readonly #entries: Statement;
  readonly #now: Statement;
  readonly #leaseEnd: Statement;
  /** Those of a `RunRow`. */
  readonly #runColumns: Statement;

  constructor(dialect: Dialect, prefix: string, leaseMs: number) {
    this.#dialect = dialect;
    this.#runs = raw(`${prefix}_runs`);
    this.#entries = raw(`${prefix}_run_entries`);
    this.#now = NOW[dialect];
    this.#leaseEnd = sql`${this.#now} + ${Math.ceil(leaseMs)}`;
    this.#runColumns = sql`${raw(KEY_COLUMNS)}, attempts, setup, spent_usd AS spent, error, waits,
      created_at AS created, updated_at AS updated,
      CASE WHEN status = 'running' AND lease_ends_at <= ${this.#now} THEN 'stalled'
        ELSE status END AS status`;
  }

  /** Gives the `RunRow` if the run was taken or created. */
  take(lease: RunLease, from: readonly RunStatus[], setup: string | undefined): Statement {
    const [id, owner, now] = [idOf(lease), toColumn(lease.owner), this.#now];
    const isFree = joined(
      'OR',
      from.map((status) => this.#hasStatus(status)),
    );
    const takeOver = sql`SET status = 'running', owner = ${owner}, lease_ends_at = ${this.#leaseEnd},
      updated_at = ${now}, idle_since = ${END_OF_TIME}, attempts = runs.attempts + 1, error = NULL
      WHERE runs.id = ${id} AND (${isFree}) RETURNING ${this.#runColumns}`;
    if (setup === undefined) return sql`UPDATE ${this.#runs} AS runs ${takeOver}`;
    return sql`INSERT INTO ${this.#runs} AS runs (id, long_id, tenant, status, owner, lease_ends_at,
        created_at, updated_at, idle_since, attempts, entry_count, needs_approval, needs_outcome,
        spent_usd, waits, setup)
      VALUES (${id}, ${longIdOf(lease)}, ${rowKey(lease.tenant)}, 'running', ${owner}, ${this.#leaseEnd},
        ${now}, ${now}, ${END_OF_TIME}, 1, 0, 0, 0, '0', '[]', ${toColumn(setup)})
      ON CONFLICT (id) DO UPDATE ${takeOver}`;
  }

  /** The statements of a write. The last gives a row if it was accepted. */
  write(lease: RunLease, write: JournalWrite): Statement[] {
    return this.#append(lease, write, sql`lease_ends_at = ${this.#leaseEnd}`);
  }

  /** As `write`. `waits` are all that the run is to have, if they change. */
  close(lease: RunLease, ending: RunEnding, waits?: readonly StoredWait[]): Statement[] {
    const status = ending.status === 'stalled' ? 'running' : statusWith(ending.status, waits);
    const error = ending.error === undefined ? null : toColumn(ending.error);
    const changes = [this.#release(status), sql`error = ${error}`];
    return this.#append(lease, ending, list(waits ? [...changes, setWaits(waits)] : changes));
  }

  /** Leaves the run stalled. */
  giveBack(lease: RunLease): Statement {
    return sql`UPDATE ${this.#runs} SET ${this.#release('running')} WHERE ${heldBy(lease)}`;
  }

  /** Gives a row if the lease is still the run's. */
  held(lease: RunLease): Statement {
    return sql`SELECT entry_count AS count FROM ${this.#runs} WHERE ${heldBy(lease)}`;
  }

  /** Gives the `RunRow`, if there is one. */
  get(key: RunKey): Statement {
    return sql`SELECT ${this.#runColumns} FROM ${this.#runs} WHERE id = ${idOf(key)}`;
  }

  /** Gives the `KeyRow`, if there is one. */
  find(key: RunKey): Statement {
    return sql`SELECT ${raw(KEY_COLUMNS)} FROM ${this.#runs} WHERE id = ${idOf(key)}`;
  }

  /** Gives the `size` of a run's entries. PostgreSQL knows it without reading them. */
  sizeOf(run: KeyRow): Statement {
    const length = raw(this.#dialect === 'sqlite' ? 'length' : 'octet_length');
    return sql`SELECT sum(${length}(entry)) AS size FROM ${this.#entriesOf(run)}`;
  }

  /** Gives each `entry` in order. */
  entries(run: KeyRow): Statement {
    return sql`SELECT entry FROM ${this.#entriesOf(run)} ORDER BY place`;
  }

  /** Gives `RunRow`s. */
  list({ status, tenant, waitingFor, since, limit }: RunFilter, after?: Position): Statement {
    const earliest = since === undefined ? undefined : toInteger(since);
    const conditions = joined('AND', [
      sql`true`,
      status && this.#hasStatus(status),
      ofTenant(tenant),
      waitingFor && raw(`${WAIT_COLUMNS[waitingFor]} = 1`),
      earliest === undefined
        ? undefined
        : sql`idle_since >= ${earliest} AND updated_at >= ${earliest}`,
      after && sql`(created_at, serial) < (${after.createdAt}, ${after.serial})`,
    ]);
    // SQLite keeps no statistics, and to save a sort it would read every run for a few recent ones.
    const isByTime = since !== undefined && tenant === undefined && !waitingFor;
    const hint =
      this.#dialect === 'sqlite' && isByTime ? sql`INDEXED BY ${this.#runs}_idle` : raw('');
    return sql`SELECT ${this.#runColumns} FROM ${this.#runs} AS runs ${hint} WHERE ${conditions}
      ORDER BY created_at DESC, serial DESC LIMIT ${toInteger(limit)}`;
  }

  /** Gives a row if the run was canceled. */
  cancel(key: RunKey): Statement {
    return sql`UPDATE ${this.#runs} SET ${this.#release('canceled')}, updated_at = ${this.#now}
      WHERE ${unfinished(key)} RETURNING serial`;
  }

  /** Locks the run, so that no decision comes between reading its waits and replacing them. */
  *lockWaits(key: RunKey): Transaction<{ status: RunStatus; waits: StoredWait[] } | undefined> {
    const [row] = yield* query<Pick<RunRow, 'status' | 'waits'>>(
      sql`SELECT status, waits FROM ${this.#runs} WHERE ${unfinished(key)} ${FOR_UPDATE[this.#dialect]}`,
    );
    return row && { status: row.status, waits: JSON.parse(row.waits) };
  }

  /** Follows `lockWaits`, whose `status` it is given. */
  storeDecision(key: RunKey, status: RunStatus, waits: readonly StoredWait[]): Statement {
    return sql`UPDATE ${this.#runs} SET status = ${statusWith(status, waits)}, ${setWaits(waits)},
      updated_at = ${this.#now},
      idle_since = CASE WHEN owner IS NULL THEN ${this.#now} ELSE idle_since END
      WHERE id = ${idOf(key)}`;
  }

  /** Removes some of the oldest runs that match, and at least one if there is any. */
  *pruneSome(status: RunStatus, filter: PruneFilter): Transaction<KeyRow[]> {
    const latest = sql`${this.#now} - ${toInteger(filter.olderThanMs)}`;
    const conditions = joined('AND', [
      this.#hasStatus(status),
      ofTenant(filter.tenant),
      // The first follows from the second, and ends the index's range.
      sql`created_at <= ${latest} AND updated_at <= ${latest}`,
    ]);
    const found = yield* query<KeyRow>(sql`SELECT ${raw(KEY_COLUMNS)} FROM ${this.#runs} AS runs
      WHERE ${conditions} ORDER BY created_at, serial
      LIMIT ${Math.min(filter.limit, RUNS_PER_PRUNE)} ${FOR_UPDATE[this.#dialect]}`);
    if (found.length === 0) return [];

    const chosen: KeyRow[] = [];
    let entries = 0;
    for (const row of found) {
      chosen.push(row);
      entries += Number(row.count);
      if (entries >= ENTRIES_PER_PRUNE) break;
    }
    const serials = chosen.map(({ serial }) => `${serial}`);
    const isChosen = isOneOf(this.#dialect, serials, 'BIGINT');
    // A statement of its own, because only one that starts after the lock sees the last write.
    yield sql`DELETE FROM ${this.#entries} WHERE run ${isChosen}`;
    yield sql`DELETE FROM ${this.#runs} WHERE serial ${isChosen}`;
    return chosen;
  }

  /**
   * Entries are inserted only under the lock on their run's row. Whoever takes the run must wait for
   * that lock, and a writer that waited for it finds that it is no longer the owner.
   */
  #append(lease: RunLease, write: JournalWrite, changes: Statement): Statement[] {
    const { offset, entries, spentUsd, setup } = write;
    const end = offset + entries.length;
    const isAccepted = sql`${heldBy(lease)} AND entry_count >= ${offset}`;
    // A write that was given up on may arrive after a later one, which it must not undo.
    const advance = (column: string, value: string | number): Statement =>
      sql`${raw(column)} = CASE WHEN entry_count > ${end} THEN ${raw(column)} ELSE ${value} END`;
    const figures = [advance('entry_count', end), advance('spent_usd', `${spentUsd}`)];
    if (setup !== undefined) figures.push(advance('setup', toColumn(setup)));
    const update = sql`UPDATE ${this.#runs} SET ${changes}, ${list(figures)}, updated_at = ${this.#now}
      WHERE ${isAccepted} RETURNING serial`;
    if (entries.length === 0) return [update];

    const items = itemsOf(this.#dialect, entries.map(toColumn));
    // Without a WHERE, SQLite would read ON as the start of a join.
    const insertFor = (run: Statement): Statement =>
      sql`INSERT INTO ${this.#entries} (run, place, entry)
        SELECT serial, ${offset} + key, value FROM ${run}, ${items} WHERE true
        ON CONFLICT (run, place) DO NOTHING`;
    return this.#dialect === 'sqlite'
      ? [insertFor(sql`(SELECT serial FROM ${this.#runs} WHERE ${isAccepted})`), update]
      : [sql`WITH held AS (${update}), added AS (${insertFor(sql`held`)}) SELECT serial FROM held`];
  }

  #release(status: RunStatus): Statement {
    return sql`status = ${status}, owner = NULL, lease_ends_at = 0, idle_since = ${this.#now}`;
  }

  #hasStatus(status: RunStatus): Statement {
    if (status !== 'running' && status !== 'stalled') return sql`runs.status = ${status}`;
    const comparison = raw(status === 'running' ? '>' : '<=');
    return sql`runs.status = 'running' AND runs.lease_ends_at ${comparison} ${this.#now}`;
  }

  #entriesOf({ serial, count }: KeyRow): Statement {
    return sql`${this.#entries} WHERE run = ${Number(serial)} AND place < ${Number(count)}`;
  }
}

function heldBy(lease: RunLease): Statement {
  return sql`id = ${idOf(lease)} AND owner = ${toColumn(lease.owner)}`;
}

function unfinished(key: RunKey): Statement {
  return sql`id = ${idOf(key)} AND status NOT IN ('done', 'canceled')`;
}

function ofTenant(tenant: string | undefined): Statement | undefined {
  return tenant === undefined ? undefined : sql`tenant = ${rowKey(tenant)}`;
}

function setWaits(waits: readonly StoredWait[]): Statement {
  const flags = Object.entries(WAIT_COLUMNS).map(([kind, column]) => {
    const isWaiting = waits.some((wait) => wait.kind === kind && wait.decision === undefined);
    return sql`${raw(column)} = ${Number(isWaiting)}`;
  });
  return list([sql`waits = ${JSON.stringify(waits)}`, ...flags]);
}

/** A paused run is ready once nothing is left to decide. */
function statusWith(status: RunStatus, waits: readonly StoredWait[] | undefined): RunStatus {
  const isDecided = waits?.every(({ decision }) => decision !== undefined);
  return status === 'paused' && isDecided ? 'ready' : status;
}

/** With no condition, it is false. */
function joined(operator: 'AND' | 'OR', conditions: readonly (Statement | undefined)[]): Statement {
  const [first = sql`false`, ...rest] = conditions.filter((condition) => condition !== undefined);
  return rest.reduce((all, next) => sql`${all} ${raw(operator)} ${next}`, first);
}

/** PostgreSQL refuses a fraction or `Infinity` where it expects a `BIGINT`. */
function toInteger(value: number): number {
  return Math.max(-END_OF_TIME, Math.min(END_OF_TIME, Math.ceil(value)));
}
