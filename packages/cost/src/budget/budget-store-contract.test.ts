import {
  Budget,
  type BudgetBalance,
  type BudgetCharge,
  type BudgetReading,
  type BudgetTerms,
} from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { postgresBudgetStore, sqliteBudgetStore } from '@agentrig/cost/sql';
import { budgetStoreContract } from '@agentrig/cost/testing';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, describe, expect, it } from 'vitest';
import { CustomStore } from './custom-store.test-support.js';

describe('memory', () => {
  // Each `Budget` has a memory store to itself, and no request to it can be lost or repeated.
  const cases = budgetStoreContract(() => new Budget({ limitUsd: 1 }).account.store).filter(
    ({ name }) => !/^(several budgets|redelivery):/.test(name),
  );
  for (const { name, run } of cases) it(name, run);
});

describe.skipIf(!redisUrl)('redis', () => {
  const client = createClient({ url: redisUrl });
  afterAll(() => client.close());
  const cases = budgetStoreContract(async (options) => {
    if (!client.isOpen) await client.connect();
    return redisBudgetStore(client, { ...options, timeoutMs: 50_000 });
  });
  for (const { name, run } of cases) it(name, run);
});

describe.skipIf(!redisUrl)('ioredis', () => {
  const client = new Redis(redisUrl ?? '', { lazyConnect: true });
  afterAll(() => client.quit());
  const cases = budgetStoreContract((options) =>
    redisBudgetStore(client, { ...options, timeoutMs: 50_000 }),
  );
  for (const { name, run } of cases) it(name, run);
});

describe('SQL', () => {
  const databases = openTestDatabases();
  afterAll(databases.close);
  describe.each([
    ...databases.sqlite.map(([name, source]) => [name, sqliteBudgetStore, source]),
    ...databases.postgres.map(([name, client]) => [name, postgresBudgetStore, client]),
  ])('%s', (_, makeStore, source) => {
    const prefix = databases.newPrefix();
    const cases = budgetStoreContract((options) =>
      makeStore(source, { ...options, prefix, timeoutMs: 50_000 }),
    );
    for (const { name, run } of cases) it(name, run);
  });
});

describe('a custom store', () => {
  for (const { name, run } of budgetStoreContract((options) => new CustomStore(options))) {
    it(name, run);
  }
});

class ChecksThenHolds extends CustomStore {
  override async reserve(charge: BudgetCharge): Promise<BudgetReading | undefined> {
    if (this.entries.has(charge.id)) return undefined;
    const refusal = await this.findRefusal(charge);
    if (!refusal) this.hold(charge);
    return refusal;
  }
}

class ChecksFirstBudgetOnly extends CustomStore {
  protected override findRefusal(charge: BudgetCharge): BudgetReading | undefined {
    return super.findRefusal({ ...charge, budgets: charge.budgets.slice(0, 1) });
  }
}

class ForgetsSettledIds extends CustomStore {
  override settle(charge: BudgetCharge): Promise<BudgetReading[]> {
    this.entries.delete(charge.id);
    return super.settle({ ...charge, id: crypto.randomUUID() });
  }
}

class FreesExpiredHolds extends CustomStore {
  protected override balanceOf(budget: BudgetTerms): BudgetBalance {
    for (const [id, { isSettled, spentAt }] of this.entries) {
      if (!isSettled && spentAt <= Date.now()) this.entries.delete(id);
    }
    return super.balanceOf(budget);
  }
}

class KeepsExpiredHolds extends CustomStore {
  override settle(charge: BudgetCharge): Promise<BudgetReading[]> {
    const entry = this.entries.get(charge.id);
    const hasExpired = entry && !entry.isSettled && entry.spentAt <= Date.now();
    return super.settle(hasExpired ? { ...charge, id: crypto.randomUUID() } : charge);
  }
}

class WarnsEveryTime extends CustomStore {
  override settle(charge: BudgetCharge): Promise<BudgetReading[]> {
    this.warned.clear();
    return super.settle(charge);
  }
}

class SumsInFloats extends CustomStore {
  protected override balanceOf(budget: BudgetTerms): BudgetBalance {
    const balance = super.balanceOf(budget);
    return { ...balance, spentPicoUsd: BigInt(Number(balance.spentPicoUsd)) };
  }
}

class AnswersInText extends CustomStore {
  override async status(budget: BudgetTerms): Promise<BudgetBalance> {
    const balance = this.balanceOf(budget);
    return { ...balance, spentPicoUsd: String(balance.spentPicoUsd) as never };
  }
}

it.each([
  ['races: concurrent reserves use all of the limit and no more', ChecksThenHolds],
  ['redelivery: a reserve that races its own release holds nothing', ChecksThenHolds],
  ['several budgets: reserves in all or in none', ChecksFirstBudgetOnly],
  ['redelivery: a repeated settle counts once', ForgetsSettledIds],
  ['redelivery: a reserve that arrives after its settle holds nothing', ForgetsSettledIds],
  ['expiry: an abandoned hold is never freed', FreesExpiredHolds],
  ['expiry: a late settle replaces an expired hold', KeepsExpiredHolds],
  ['counting: warns once', WarnsEveryTime],
  ['races: concurrent settles', WarnsEveryTime],
  ['counting: is exact to the picodollar', SumsInFloats],
  ['counting: a new budget has nothing spent or held', AnswersInText],
])('a broken store fails "%s"', async (caseName, BrokenStore) => {
  const cases = budgetStoreContract((options) => new BrokenStore(options));
  const broken = cases.find(({ name }) => name.startsWith(caseName));

  await expect(broken?.run()).rejects.toThrow(/^Expected /);
});

it('refuses a store in place of the function that makes one', () => {
  expect(() => budgetStoreContract(new CustomStore() as never)).toThrow('makeStore must be');
});
