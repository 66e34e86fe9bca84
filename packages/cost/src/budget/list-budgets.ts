// Lists the budgets in a store, for `agentrig budget status`. It only reads.

import { type Database, NOW } from '@agentrig/internal/sql/database';
import { raw, sql } from '@agentrig/internal/sql/statement';
import type { BudgetBalance, BudgetPeriod } from './budget-store.js';
import { leftOf, toUsd } from './pico-usd.js';
import { type BalanceRow, toBalance } from './sql/tables.js';

/** A budget in its current period. */
export interface StoredBudget {
  /** A SQL store has only a digest of a very long one. */
  readonly key: string;
  readonly period: BudgetPeriod | undefined;
  readonly spentUsd: number;
  readonly heldUsd: number;
  /** As of its latest call. Release 0.1.0 did not store it. */
  readonly limitUsd: number | undefined;
  readonly remainingUsd: number | undefined;
  /** When the period ends, in milliseconds since 1970. */
  readonly resetsAt: number | undefined;
}

/** Plain commands, since a user who may only read cannot run the store's scripts. */
interface RedisReader {
  send(...command: string[]): Promise<unknown>;
  /** May give a key more than once. */
  keysUnder(start: string): AsyncIterable<string>;
}

interface TotalsRow extends BalanceRow {
  readonly id: string;
  readonly last_limit: string | null;
  readonly resets: unknown;
  readonly now: unknown;
}

const DAY_MS = 86_400_000;
const NOTHING: BudgetBalance = { spentPicoUsd: 0n, heldPicoUsd: 0n };

/** Every budget that a SQL store has counted under this prefix. It changes nothing. */
export async function listSqlBudgets(database: Database, prefix: string): Promise<StoredBudget[]> {
  const now = NOW[database.dialect];
  // A row with no epoch was only made to be locked.
  const rows = await database.read<TotalsRow>(sql`
    SELECT totals.id, totals.used, totals.last_limit, totals.resets, holds.held, ${now} AS now
    FROM ${raw(`${prefix}_budget_totals`)} AS totals
    LEFT JOIN ${raw(`${prefix}_budget_charges`)} AS holds
      ON holds.epoch = totals.epoch AND holds.deadline > ${now}
    WHERE totals.epoch <> ''`);
  const byId = new Map<string, [TotalsRow, ...TotalsRow[]]>();
  for (const row of rows) {
    const others = byId.get(row.id);
    if (others) others.push(row);
    else byId.set(row.id, [row]);
  }
  return Array.from(byId, ([id, own]) => {
    const [{ last_limit: limit, resets, now }] = own;
    const [period, key] = id.startsWith('[') ? JSON.parse(id) : ['ever', id];
    const isOver = resets !== null && Number(resets) <= Number(now);
    return toBudget({ key, period, limit }, isOver ? NOTHING : toBalance(own), Number(now));
  }).sort(byKey);
}

/** Every budget that a Redis store has counted under this prefix. It changes nothing. */
export async function listRedisBudgets(
  redis: RedisReader,
  prefix: string,
): Promise<StoredBudget[]> {
  const root = `${prefix}:budget:v1:{${prefix}}`;
  const texts = (...command: string[]) => redis.send(...command) as Promise<(string | null)[]>;
  const now = await redisTime(redis);
  const budgets = new Map<string, StoredBudget>();
  for await (const totals of redis.keysUnder(`${root}:totals:`)) {
    const name = totals.slice(`${root}:totals:`.length);
    const [period = '', ...rest] = name.split(':');
    const [[used, window, limit = null], holds] = await Promise.all([
      texts('HMGET', totals, 'used', 'window', 'limit'),
      texts('ZRANGEBYSCORE', `${root}:holds:${name}`, `(${now}`, '+inf'),
    ]);
    const heldPicoUsd = holds.reduce((sum, hold) => sum + BigInt(hold?.split(':').at(-1) ?? 0), 0n);
    const balance = { spentPicoUsd: BigInt(used ?? 0) - heldPicoUsd, heldPicoUsd };
    const isOver = Number(window) < windowOf(period, now);
    budgets.set(
      name,
      toBudget({ key: rest.join(':'), period, limit }, isOver ? NOTHING : balance, now),
    );
  }
  return [...budgets.values()].sort(byKey);
}

async function redisTime(redis: RedisReader): Promise<number> {
  try {
    const [seconds, microseconds] = (await redis.send('TIME')) as string[];
    return Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
  } catch {
    // TIME is not among the commands of a user who has only `+@read`.
    return Date.now();
  }
}

/** As `windowOf` in the store's scripts. */
function windowOf(period: string, now: number): number {
  if (period === 'day') return Math.floor(now / DAY_MS);
  const date = new Date(now);
  return period === 'month' ? date.getUTCFullYear() * 12 + date.getUTCMonth() : 0;
}

function toBudget(
  { key, period, limit }: { key: string; period: string; limit: string | null },
  { spentPicoUsd, heldPicoUsd }: BudgetBalance,
  now: number,
): StoredBudget {
  const window = windowOf(period, now);
  const resets = {
    day: (window + 1) * DAY_MS,
    month: Date.UTC(Math.floor(window / 12), (window % 12) + 1),
  };
  const hasPeriod = period === 'day' || period === 'month';
  return {
    key,
    period: hasPeriod ? period : undefined,
    spentUsd: toUsd(spentPicoUsd),
    heldUsd: toUsd(heldPicoUsd),
    limitUsd: limit === null ? undefined : toUsd(BigInt(limit)),
    remainingUsd:
      limit === null ? undefined : toUsd(leftOf(BigInt(limit), spentPicoUsd + heldPicoUsd)),
    resetsAt: hasPeriod ? resets[period] : undefined,
  };
}

function byKey(a: StoredBudget, b: StoredBudget): number {
  return a.key.localeCompare(b.key, 'en') || (a.period ?? '').localeCompare(b.period ?? '', 'en');
}
