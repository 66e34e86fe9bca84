import { randomUUID } from 'node:crypto';
import {
  Budget,
  type BudgetCharge,
  type BudgetOptions,
  type BudgetStore,
  type BudgetTerms,
} from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import {
  postgresBudgetStore,
  type SqlBudgetStoreOptions,
  sqliteBudgetStore,
} from '@agentrig/cost/sql';
import { postgresDatabase } from '@agentrig/internal/sql/postgres';
import { schemaStatements } from '@agentrig/internal/sql/schema';
import { sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { raw } from '@agentrig/internal/sql/statement';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { cents, testTracker } from '../calls.test-support.js';
import { BUDGET_SCHEMA } from './schema.js';

const PATIENT = { timeout: 50_000 };
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const databases = openTestDatabases();
afterAll(databases.close);

const DATABASES = [
  ...databases.sqlite.map(([name, source]) => ({
    name,
    open: (options: SqlBudgetStoreOptions) => sqliteBudgetStore(source, options),
    database: sqliteDatabase(source, PATIENT.timeout),
  })),
  ...databases.postgres.map(([name, client]) => ({
    name,
    open: (options: SqlBudgetStoreOptions) => postgresBudgetStore(client, options),
    database: postgresDatabase(client),
  })),
];

function termsOf(key: string, limitPicoUsd: bigint): BudgetTerms {
  return { key, period: undefined, limitPicoUsd, warnAtPicoUsd: limitPicoUsd };
}

function chargeOf(picoUsd: bigint, ...budgets: BudgetTerms[]): BudgetCharge {
  return { id: randomUUID(), picoUsd, budgets };
}

function times<Result>(count: number, make: (index: number) => Result) {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

describe.each(DATABASES)('$name', ({ open, database }) => {
  function setUp(terms: Partial<BudgetOptions> = {}, options: SqlBudgetStoreOptions = {}) {
    const prefix = databases.newPrefix();
    const store = open({ prefix, timeoutMs: PATIENT.timeout, ...options });
    const budget = new Budget({ limitUsd: 1, key: 'k', store, ...terms });
    let others = 0;
    return {
      prefix,
      store,
      budget,
      ...testTracker({ budgets: [budget] }),
      /** A store with a queue of its own, as another process has. */
      otherStore: () => open({ prefix, timeoutMs: PATIENT.timeout + ++others }),
      /** Runs SQL in which `totals` and `charges` stand for the store's tables. */
      run: (text: string) =>
        database.write<Record<string, unknown>>(
          raw(text.replace(/\b(totals|charges)\b/g, `${prefix}_budget_$1`)),
        ),
    };
  }

  describe.each(['day', 'month'] as const)('when a %s ends', (period) => {
    const END_PERIOD = 'UPDATE totals SET resets = resets - 32 * CAST(86400000 AS BIGINT)';

    it('starts from nothing, and an old hold does not disturb the new one', async () => {
      const { budget, tracker, run } = setUp({ period });
      const [settled, released] = await times(2, () => tracker.reserve('m', cents(50)));
      await run(END_PERIOD);
      expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0, remainingUsd: 1 });

      released.release();
      await tracker.reserve('m', cents(70));
      settled.settle(cents(50));
      expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0.7, remainingUsd: 0.3 });
    });

    it('warns again, and leaves a budget without a period as it is', async () => {
      const { store, tracker, eventsOf, run } = setUp({ period });
      const lifetime = new Budget({ limitUsd: 10, key: 'k', store });
      const child = tracker.child({ budgets: [lifetime] });
      for (const _ of ['this period', 'the next']) {
        (await child.reserve('m', cents(90))).settle(cents(90));
        await child.flush();
        await run(END_PERIOD);
      }

      expect(eventsOf('cost.warning')).toMatchObject([{ spentUsd: 0.9 }, { spentUsd: 0.9 }]);
      expect((await lifetime.status()).spentUsd).toBe(1.8);
    });
  });

  it('lets an operator reset a budget by deleting its row while a call is open', async () => {
    const { budget, tracker, run } = setUp();
    const old = await tracker.reserve('m', cents(60));
    await run('DELETE FROM totals');
    await tracker.reserve('m', cents(10));
    old.release();

    expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0.1, remainingUsd: 0.9 });
  });

  it("goes by the database's clock", async () => {
    const { budget, tracker } = setUp({ period: 'month' });
    await tracker.reserve('m', cents(100));
    vi.setSystemTime(new Date('2099-01-01'));
    onTestFinished(() => void vi.useRealTimers());

    await expect(tracker.reserve('m', cents(1))).rejects.toThrow('is left');
    expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 1, remainingUsd: 0 });
  });

  it.each([53n, 63n, 200n])('is exact beyond 2 to the power of %s', async (power) => {
    const { store } = setUp();
    const large = 2n ** power + 1n;
    const terms = termsOf('k', 2n * large + 1n);
    await store.settle(chargeOf(large, terms));
    expect(await store.reserve(chargeOf(large, terms))).toBeUndefined();

    const balance = { spentPicoUsd: large, heldPicoUsd: large };
    expect(await store.reserve(chargeOf(2n, terms))).toEqual({ index: 0, ...balance });
    expect(await store.status(terms)).toEqual(balance);
  });

  it('keeps any two keys apart, and any two ids', async () => {
    const { store } = setUp();
    const long = 'x'.repeat(2 ** 20);
    const odd = ["'; --", '"', '\\', '?', '$1', 'a', 'a\0', 'a\0b', '\\u0000', '__proto__'];
    const texts = [...odd, '\ud800', '\ud801', '\ufffd', '😀', long, `${long}y`];
    const all = termsOf('all', 1000n);
    for (const [index, text] of texts.entries()) {
      const charge = { id: text, picoUsd: 50n, budgets: [termsOf(text, 50n), all] };
      expect(await store.reserve(charge)).toBeUndefined();
      await store.settle({ ...charge, picoUsd: BigInt(index) });
    }

    for (const [index, text] of texts.entries()) {
      const balance = { spentPicoUsd: BigInt(index), heldPicoUsd: 0n };
      expect(await store.status(termsOf(text, 50n))).toEqual(balance);
    }
    expect(await store.status(all)).toEqual({ spentPicoUsd: 120n, heldPicoUsd: 0n });
  });

  it('gives a warning again to a settle that is repeated', async () => {
    const { store, otherStore } = setUp();
    const charge = chargeOf(100n, termsOf('k', 100n));
    const warnings = [{ index: 0, spentPicoUsd: 100n, heldPicoUsd: 0n }];

    expect(await store.settle(charge)).toEqual(warnings);
    expect(await otherStore().settle(charge)).toEqual(warnings);
  });

  it('lets no reserve overtake a cost that was settled before it', async () => {
    const { budget, tracker } = setUp();
    const other = testTracker({ budgets: [budget] }).tracker;
    (await tracker.reserve('m', cents(10))).settle(cents(60));
    tracker.record('m', cents(30));

    await expect(other.reserve('m', cents(20))).rejects.toMatchObject({ remainingUsd: 0.1 });
  });

  it('answers a thousand calls at once under one budget, within the default time', async () => {
    const { store, budget, tracker } = setUp({ limitUsd: 9 }, { timeoutMs: undefined });
    const outcomes = await times(1000, (index) =>
      tracker
        .child({ budgets: [new Budget({ limitUsd: 1, key: `tenant ${index % 500}`, store })] })
        .reserve('m', cents(1))
        .then(
          (hold) => void hold.settle(cents(1)),
          (error) => error.name,
        ),
    );
    await tracker.flush();

    expect(outcomes.filter(Boolean)).toEqual(Array(100).fill('BudgetExceededError'));
    expect(await budget.status()).toEqual({ spentUsd: 9, heldUsd: 0, remainingUsd: 0 });
  });

  it('has no deadlock between stores that name new budgets in opposite orders', async () => {
    const { otherStore } = setUp();
    const stores = await times(4, otherStore);
    for (let round = 0; round < 5; round++) {
      const budgets = await times(100, (index) => termsOf(`${round}.${index}`, 3n));
      const refusals = await times(4, (index) =>
        stores[index].reserve(chargeOf(1n, ...(index % 2 ? budgets : budgets.toReversed()))),
      );
      expect(refusals.filter(Boolean)).toMatchObject([{ spentPicoUsd: 0n, heldPicoUsd: 3n }]);
    }
  });

  it('counts a request once when several stores get copies of it', async () => {
    const { store, otherStore } = setUp();
    const stores = await times(4, otherStore);
    const terms = termsOf('k', 1000n);
    for (let round = 0; round < 10; round++) {
      const charge = chargeOf(10n, terms);
      await times(4, (index) =>
        index % 2
          ? stores[index].reserve(charge)
          : stores[index].settle({ ...charge, picoUsd: 7n }),
      );
    }

    expect(await store.status(terms)).toEqual({ spentPicoUsd: 70n, heldPicoUsd: 0n });
  });

  it('fails only the request whose amount is not whole', async () => {
    const { store } = setUp();
    const terms = termsOf('k', 100n);
    const bad = store.settle(chargeOf(0.5 as never, terms));
    const good = store.settle(chargeOf(1n, terms));

    await expect(bad).rejects.toThrow(RangeError);
    expect(await good).toEqual([]);
  });

  it('keeps each row for as long as Redis keeps its key', async () => {
    const { store, tracker, run } = setUp({}, { holdTtlMs: HOUR_MS });
    const budgets = (['day', 'month'] as const).map(
      (period) => new Budget({ limitUsd: 1, key: 'k', period, store }),
    );
    tracker.child({ budgets }).record('m', cents(1));
    await tracker.reserve('m', cents(1));

    const totals = await run('SELECT expires - resets AS ms FROM totals ORDER BY id');
    expect(totals.map(({ ms }) => ms && Number(ms) / DAY_MS)).toEqual([2, null, 62]);
    const charges = await run('SELECT expires FROM charges ORDER BY expires');
    const hours = charges.map(({ expires }) => (Number(expires) - Date.now()) / HOUR_MS);
    expect(hours.map(Math.round)).toEqual([1, 1, 1, 1 + 7 * 24]);
  });

  it('sweeps with its first request, and frees no hold by that', async () => {
    const { store, budget, tracker, otherStore, run } = setUp();
    await tracker.reserve('m', cents(60));
    await store.reserve(chargeOf(1n, termsOf('refused', 0n)));
    await store.settle(chargeOf(1n, { ...termsOf('old', 1n), period: 'day' }));
    await run('UPDATE charges SET deadline = 1, expires = 1');
    await run('UPDATE totals SET expires = 1 WHERE expires IS NOT NULL');
    await otherStore().settle(chargeOf(0n, budget.account.terms));

    await expect.poll(() => run('SELECT held FROM charges'), PATIENT).toEqual([{ held: null }]);
    await expect
      .poll(() => run('SELECT id FROM totals'), PATIENT)
      .toEqual([{ id: '["ever","k"]' }]);
    expect(await budget.status()).toEqual({ spentUsd: 0.6, heldUsd: 0, remainingUsd: 0.4 });
  });

  it('keeps a budget for good once it has spent, although it began by refusing', async () => {
    const { store, run } = setUp();
    await store.reserve(chargeOf(2n, termsOf('k', 1n)));
    await store.reserve(chargeOf(1n, termsOf('k', 1n)));
    await store.reserve(chargeOf(1n, termsOf('k', 0n)));

    expect(await run('SELECT last_limit, expires FROM totals')).toEqual([
      { last_limit: '0', expires: null },
    ]);
  });

  it('sweeps rows faster than it writes them', async () => {
    const { store, run } = setUp();
    const write = (count: number) =>
      times(count, () => store.settle(chargeOf(1n, termsOf('k', 1n))));
    await write(2500);
    await run('UPDATE charges SET expires = 1');
    await write(2000);

    await expect.poll(() => run('SELECT id FROM charges WHERE expires = 1'), PATIENT).toEqual([]);
    expect((await store.status(termsOf('k', 1n))).spentPicoUsd).toBe(4500n);
  });

  it('works on tables from the printed schema, applied twice', async () => {
    const { prefix, budget, tracker } = setUp();
    const statements = schemaStatements(BUDGET_SCHEMA, prefix, database.dialect);
    for (const text of [...statements, ...statements]) await database.write(raw(text));
    tracker.record('m', cents(5));

    expect((await budget.status()).spentUsd).toBe(0.05);
  });

  it('tells the caller that the tables are of a later release', async () => {
    const { prefix, budget, otherStore, run } = setUp();
    await budget.status();
    await run(`UPDATE ${prefix}_versions SET version = 2`);
    const budgets = [new Budget({ limitUsd: 1, key: 'k', store: otherStore() })];

    await expect(testTracker({ budgets }).tracker.reserve('m', cents(1))).rejects.toThrow(
      /The budget store failed .*have version 2, and this release of agentrig knows only 1\. Upgrade/,
    );
  });

  it('charges a budget once when it is named through two calls with equal arguments', async () => {
    const { prefix, budget, tracker } = setUp();
    const store = open({ timeoutMs: PATIENT.timeout, holdTtlMs: 900_000, prefix });
    const child = tracker.child({ budgets: [new Budget({ limitUsd: 1, key: 'k', store })] });
    (await child.reserve('m', cents(60))).settle(cents(40));

    expect(await budget.status()).toEqual({ spentUsd: 0.4, heldUsd: 0, remainingUsd: 0.6 });
  });
});

describe('any requests in one transaction are answered as', () => {
  const keys = ['a', 'b', 'c'];
  const scenario = fc.record({
    budgetsByCall: fc.array(fc.shuffledSubarray(keys, { minLength: 1 }), {
      minLength: 8,
      maxLength: 8,
    }),
    requests: fc.array(
      fc.tuple(fc.constantFrom('reserve', 'settle'), fc.nat(7), fc.bigInt(0n, 40n)),
      { minLength: 5, maxLength: 30 },
    ),
    /** These go ahead one by one, so that the transaction finds stored holds. */
    firstCount: fc.nat(10),
  });

  function expectSameAs(reference: BudgetStore): Promise<void> {
    const store = sqliteBudgetStore(':memory:');
    const property = fc.asyncProperty(scenario, async ({ budgetsByCall, requests, firstCount }) => {
      const run = randomUUID();
      const terms = (key: string) => ({ ...termsOf(run + key, 60n), warnAtPicoUsd: 30n });
      const answersOf = async (target: BudgetStore, awaitedCount: number) => {
        const answers = [];
        for (const [kind, call, picoUsd] of requests) {
          const budgets = budgetsByCall[call].map(terms);
          const answer = target[kind]({ id: run + call, picoUsd, budgets });
          answers.push(answers.length < awaitedCount ? await answer : answer);
        }
        const balances = keys.map((key) => target.status(terms(key)));
        return (await Promise.all([...answers, ...balances])).map((answer) =>
          answer && 'spentPicoUsd' in answer ? [answer.spentPicoUsd, answer.heldPicoUsd] : answer,
        );
      };
      expect(await answersOf(store, firstCount)).toEqual(await answersOf(reference, Infinity));
    });
    return fc.assert(property);
  }

  it('they are one by one', () => expectSameAs(sqliteBudgetStore(':memory:')));

  it.skipIf(!redisUrl)('Redis answers them', () => {
    const client = new Redis(redisUrl ?? '');
    onTestFinished(() => client.disconnect());
    const options = { prefix: randomUUID(), timeoutMs: PATIENT.timeout };
    return expectSameAs(redisBudgetStore(client, options));
  });
});

it.each<[unknown, string]>([
  [{ prefix: 'a; DROP TABLE b' }, 'prefix must be'],
  [{ holdTtlMs: 0 }, 'holdTtlMs must be'],
  [{ timeoutMs: -1 }, 'timeoutMs must be'],
  [{ ttl: 1 }, 'no option "ttl"'],
])('refuses the options %j', (options, message) => {
  expect(() => sqliteBudgetStore(':memory:', options as never)).toThrow(message);
  expect(() => postgresBudgetStore({ begin() {} } as never, options as never)).toThrow(message);
});

it('refuses what is not a database', () => {
  expect(() => sqliteBudgetStore(undefined as never)).toThrow('database must be');
  expect(() => postgresBudgetStore('postgres://' as never)).toThrow('client must be');
});
