import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import {
  type RedisScriptClient,
  type RunScript,
  scriptRunner,
} from '@agentrig/internal/redis-script';
import { DEFAULT_STORE_TIMEOUT_MS } from '@agentrig/internal/store-timeout';
import type { BudgetCharge, BudgetReading, BudgetStore, BudgetTerms } from './budget-store.js';
import { RESERVE, SETTLE, STATUS } from './redis-scripts.js';
import { readHoldTtlMs, storeForClient } from './store-options.js';

/** Options of `redisBudgetStore`. */
export interface RedisBudgetStoreOptions {
  /** Starts every key, to keep applications apart. Defaults to `'agentrig'`. */
  readonly prefix?: string | undefined;
  /**
   * An abandoned hold counts as spent after this time. A `settle` within a week still corrects the
   * amount. Set it above your longest call, and to 30 days at most. Defaults to 15 minutes.
   */
  readonly holdTtlMs?: number | undefined;
  /** How long to wait for Redis before a call is refused. Defaults to 2 seconds. */
  readonly timeoutMs?: number | undefined;
}

/**
 * Counts budgets in Redis, so that they apply across processes. A call's budgets in one store are
 * reserved together in one atomic step. A budget can count up to $9 million per period.
 *
 * Give Redis an append-only file and `maxmemory-policy noeviction`, or it may lose spending.
 *
 * @param client A client or cluster of `redis` or `ioredis`, which stays yours to connect and close.
 * @example
 * const store = redisBudgetStore(client);
 * const monthly = new Budget({ limitUsd: 200, period: 'month', key: 'acme', store });
 */
export function redisBudgetStore(
  client: RedisScriptClient,
  options: RedisBudgetStoreOptions = {},
): BudgetStore {
  checkOptionNames('redisBudgetStore', options, ['prefix', 'holdTtlMs', 'timeoutMs']);
  const { prefix = 'agentrig', timeoutMs = DEFAULT_STORE_TIMEOUT_MS } = options;
  if (typeof prefix !== 'string' || !/^[^{}]+$/.test(prefix)) {
    throw mustBe('prefix', 'a name without braces', prefix);
  }
  const holdTtlMs = readHoldTtlMs(options.holdTtlMs);
  const runScript = scriptRunner(client, timeoutMs);
  return storeForClient(client, { prefix, holdTtlMs, timeoutMs }, () => ({
    timeoutMs,
    ...createStore(runScript, prefix, holdTtlMs),
  }));
}

function createStore(runScript: RunScript, prefix: string, holdTtlMs: number): BudgetStore {
  // One hash tag for all: on a cluster, a script can only reach the keys of one slot.
  const root = `${prefix}:budget:v1:{${prefix}}`;

  async function run(
    script: string,
    { id, picoUsd, budgets, turn }: BudgetCharge,
    thresholdOf: (budget: BudgetTerms) => bigint,
  ): Promise<BudgetReading[]> {
    const keys = budgets.flatMap(({ key, period = 'ever' }) => [
      `${root}:totals:${period}:${key}`,
      `${root}:holds:${period}:${key}`,
    ]);
    const terms = budgets.flatMap((budget) => [
      budget.period ?? 'ever',
      `${thresholdOf(budget)}`,
      `${budget.limitPicoUsd}`,
    ]);
    const args = [id, `${picoUsd}`, holdTtlMs, turn?.arrivedAt ?? '', turn?.keepMs ?? 0, ...terms];
    return toReadings(await runScript(script, [`${root}:charge:${id}`, ...keys], args));
  }

  return {
    async reserve(charge) {
      const [refusal] = await run(
        RESERVE,
        charge,
        (budget) => budget.limitPicoUsd - charge.picoUsd,
      );
      return refusal;
    },
    settle: (charge) => run(SETTLE, charge, (budget) => budget.warnAtPicoUsd),
    async status(budget) {
      const [reading] = await run(STATUS, { id: '', picoUsd: 0n, budgets: [budget] }, () => 0n);
      if (!reading) throw new Error('Redis gave an empty reply');
      return reading;
    },
  };
}

/** A script replies with an index, `spent` and `used` for each budget that it names. */
function toReadings(reply: readonly string[]): BudgetReading[] {
  return Array.from({ length: reply.length / 3 }, (_, row) => {
    const [index = 0n, spent = 0n, used = 0n] = reply.slice(3 * row, 3 * row + 3).map(BigInt);
    return { index: Number(index), spentPicoUsd: spent, heldPicoUsd: used - spent };
  });
}
