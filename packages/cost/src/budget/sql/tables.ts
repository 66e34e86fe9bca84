// Every statement that the SQL budget stores send.

import { type Dialect, NOW, query, type Transaction } from '@agentrig/internal/sql/database';
import { deleteExpired } from '@agentrig/internal/sql/expired-rows';
import { isOneOf, itemsOf, jsonParameter } from '@agentrig/internal/sql/lists';
import { raw, type SqlValue, type Statement, sql } from '@agentrig/internal/sql/statement';
import type { BudgetBalance } from '../budget-store.js';
import {
  type Charge,
  chargeIdsOf,
  type Decision,
  decide,
  type Request,
  type Rows,
  type Snapshot,
  type Totals,
} from './decide.js';

/** Drivers give a `BIGINT` in any of these forms. */
type Integer = number | bigint | string;

interface TotalsRow {
  readonly id: string;
  readonly epoch: string;
  readonly used: string;
  readonly last_limit: string | null;
  readonly warned: string;
  readonly resets: Integer | null;
  readonly expires: Integer | null;
  readonly now: Integer;
}

type ChargeRow = { readonly id: string; readonly expires: Integer } & (
  | { readonly epoch: string; readonly held: string; readonly deadline: Integer }
  | { readonly held: null }
);

/** One for each open hold, or one without a hold. */
export interface BalanceRow {
  readonly used: string;
  readonly held: string | null;
}

/** The type of each column, with the primary key first. */
type Columns = Readonly<Record<string, 'TEXT' | 'BIGINT'>>;

const TOTALS_COLUMNS: Columns = {
  id: 'TEXT',
  epoch: 'TEXT',
  used: 'TEXT',
  last_limit: 'TEXT',
  warned: 'TEXT',
  resets: 'BIGINT',
  expires: 'BIGINT',
};
const CHARGE_COLUMNS: Columns = {
  id: 'TEXT',
  epoch: 'TEXT',
  held: 'TEXT',
  deadline: 'BIGINT',
  expires: 'BIGINT',
};

export class BudgetTables {
  readonly #dialect: Dialect;
  readonly #totals: Statement;
  readonly #charges: Statement;

  constructor(dialect: Dialect, prefix: string) {
    this.#dialect = dialect;
    this.#totals = raw(`${prefix}_budget_totals`);
    this.#charges = raw(`${prefix}_budget_charges`);
  }

  /** Locks the requests' budgets, decides on the requests in order, and stores the outcome. */
  *carryOut(requests: readonly Request[], holdTtlMs: number): Transaction<Decision['answers']> {
    const budgets = requests.flatMap((request) => request.budgets);
    if (budgets.length === 0) return requests.map(() => []);
    const { now, totals } = yield* this.#lockTotals(budgets.map(({ totalsId }) => totalsId));
    // A statement of its own, because only one that starts after the lock sees the last holder's rows.
    const charges = yield* this.#readCharges(
      sql`id ${isOneOf(this.#dialect, [...new Set(requests.flatMap(chargeIdsOf))])}`,
    );
    let decision = decide({ now, totals, charges }, requests, holdTtlMs);

    // There may be thousands of open holds, and only a refusal or a warning needs them.
    const epochs = namedBudgets(requests, decision).flatMap((id) => totals.get(id)?.epoch ?? []);
    if (epochs.length > 0) {
      const holds = yield* this.#readCharges(
        sql`epoch ${isOneOf(this.#dialect, epochs)} AND deadline > ${now}`,
      );
      const snapshot = { now, totals, charges: new Map([...charges, ...holds]) };
      decision = decide(snapshot, requests, holdTtlMs);
    }
    for (const statement of this.#store(decision.changes)) yield statement;
    return decision.answers;
  }

  /** Reads a budget's `BalanceRow`s. One statement sees one state, so it needs no lock. */
  balance(totalsId: string): Statement {
    const now = NOW[this.#dialect];
    return sql`SELECT totals.used, holds.held FROM ${this.#totals} AS totals
      LEFT JOIN ${this.#charges} AS holds ON holds.epoch = totals.epoch AND holds.deadline > ${now}
      WHERE totals.id = ${totalsId} AND (totals.resets IS NULL OR totals.resets > ${now})`;
  }

  /** Deletes up to `limit` expired rows of each table. */
  sweep(limit: number): Statement[] {
    const sweepOf = (table: Statement) => deleteExpired(this.#dialect, table, 'expires', limit);
    return this.#together(sweepOf(this.#totals), sweepOf(this.#charges));
  }

  /**
   * Every process locks in the same order, so none can deadlock. A row that does not exist cannot be
   * locked, so it is created as one whose period is over and which has expired.
   */
  *#lockTotals(ids: readonly string[]): Transaction<Omit<Snapshot, 'charges'>> {
    const sorted = itemsOf(this.#dialect, [...new Set(ids)].sort());
    const rows = yield* query<TotalsRow>(sql`
      INSERT INTO ${this.#totals} AS totals (id, epoch, used, warned, resets, expires)
      SELECT value, '', '0', '{}', 0, 0 FROM ${sorted} WHERE true
      ON CONFLICT (id) DO UPDATE SET used = totals.used
      RETURNING id, epoch, used, last_limit, warned, resets, expires, ${NOW[this.#dialect]} AS now`);
    return {
      now: Number(rows[0]?.now),
      totals: new Map(rows.map((row) => [row.id, toTotals(row)])),
    };
  }

  *#readCharges(condition: Statement): Transaction<Rows['charges']> {
    const rows = yield* query<ChargeRow>(
      sql`SELECT id, epoch, held, deadline, expires FROM ${this.#charges} WHERE ${condition}`,
    );
    return new Map(rows.map((row) => [row.id, toCharge(row)]));
  }

  #store({ totals, charges }: Rows): Statement[] {
    if (totals.size === 0 && charges.size === 0) return [];
    return this.#together(
      this.#upsert(this.#totals, TOTALS_COLUMNS, Array.from(totals, fromTotals)),
      this.#upsert(this.#charges, CHARGE_COLUMNS, Array.from(charges, fromCharge)),
    );
  }

  #upsert(
    table: Statement,
    columns: Columns,
    rows: readonly Record<string, SqlValue>[],
  ): Statement {
    const names = Object.keys(columns);
    const each = (format: (name: string) => string, of = names) => raw(of.map(format).join(', '));
    const json = jsonParameter(this.#dialect, rows);
    const source =
      this.#dialect === 'sqlite'
        ? sql`${each((name) => `json_extract(value, '$.${name}')`)} FROM json_each(${json})`
        : sql`* FROM json_to_recordset(${json})
            AS given (${each((name) => `${name} ${columns[name]}`)})`;
    // Without a WHERE, SQLite would read ON as the start of a join.
    return sql`INSERT INTO ${table} (${each(String)}) SELECT ${source} WHERE true
      ON CONFLICT (id) DO UPDATE SET ${each((name) => `${name} = excluded.${name}`, names.slice(1))}`;
  }

  /** Two writes, which on PostgreSQL share one round trip. */
  #together(first: Statement, second: Statement): Statement[] {
    return this.#dialect === 'sqlite' ? [first, second] : [sql`WITH first AS (${first}) ${second}`];
  }
}

export function toBalance(rows: readonly BalanceRow[]): BudgetBalance {
  const heldPicoUsd = rows.reduce((sum, { held }) => sum + BigInt(held ?? 0), 0n);
  return { spentPicoUsd: BigInt(rows[0]?.used ?? 0) - heldPicoUsd, heldPicoUsd };
}

/** The ids of the totals of which the answers give a reading. */
function namedBudgets(requests: readonly Request[], { answers }: Decision): string[] {
  const ids = answers.flatMap((readings, position) =>
    readings.flatMap(({ index }) => requests[position]?.budgets[index]?.totalsId ?? []),
  );
  return [...new Set(ids)];
}

function toTotals({ epoch, used, last_limit, warned, resets, expires }: TotalsRow): Totals {
  return {
    epoch,
    used: BigInt(used),
    limit: last_limit === null ? undefined : BigInt(last_limit),
    warned: JSON.parse(warned),
    resets: resets === null ? null : Number(resets),
    expires: expires === null ? null : Number(expires),
  };
}

function fromTotals([id, { limit, ...totals }]: [string, Totals]): Record<string, SqlValue> {
  const texts = { used: `${totals.used}`, warned: JSON.stringify(totals.warned) };
  return { ...totals, ...texts, id, last_limit: limit?.toString() ?? null };
}

function toCharge(row: ChargeRow): Charge {
  const hold =
    row.held === null
      ? undefined
      : { epoch: row.epoch, picoUsd: BigInt(row.held), deadline: Number(row.deadline) };
  return { hold, expires: Number(row.expires) };
}

/** A column that is left out becomes NULL. */
function fromCharge([id, { hold, expires }]: [string, Charge]): Record<string, SqlValue> {
  if (!hold) return { id, expires };
  return { id, epoch: hold.epoch, held: `${hold.picoUsd}`, deadline: hold.deadline, expires };
}
