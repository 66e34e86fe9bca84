import { mustBe } from '@agentrig/internal/arguments';
import { assert, assertEqual, type ContractCase } from '@agentrig/internal/contract';
import { sleep } from '@agentrig/internal/timers';
import type { BudgetBalance, BudgetCharge, BudgetStore, BudgetTerms } from './budget-store.js';

/** The options with which `budgetStoreContract` asks you to create each store. */
export interface BudgetStoreContractOptions {
  /** When a hold that nobody ended should start to count as spent, if the store's holds expire. */
  readonly holdTtlMs: number;
}

type Check = (store: BudgetStore) => Promise<void>;

const LONG_HOLD_TTL_MS = 900_000;
const SHORT_HOLD_TTL_MS = 100;
/** Far above the short life of a hold, for a database with a coarse clock. */
const EXPIRY_WAIT_MS = 1500;
const RACERS = 60;

/**
 * The requirements of a `BudgetStore`, as cases for any test runner. Each case calls `makeStore`
 * once and uses keys of its own, so the database may be shared and need not be emptied.
 *
 * The cases use the real clock. They do not test the start of a new day or month, and they accept a
 * store whose holds never expire.
 *
 * @example
 * for (const { name, run } of budgetStoreContract((options) => new MyStore(db, options))) {
 *   test(name, run);
 * }
 */
export function budgetStoreContract(
  makeStore: (options: BudgetStoreContractOptions) => BudgetStore | PromiseLike<BudgetStore>,
): ContractCase[] {
  if (typeof makeStore !== 'function') throw mustBe('makeStore', 'a function', makeStore);
  const group = (topic: string, checks: Record<string, Check>, holdTtlMs = LONG_HOLD_TTL_MS) =>
    Object.entries(checks).map(([requirement, check]) => ({
      name: `${topic}: ${requirement}`,
      run: async () => check(await makeStore({ holdTtlMs })),
    }));
  return [
    ...group('counting', COUNTING),
    ...group('several budgets', SEVERAL_BUDGETS),
    ...group('redelivery', REDELIVERY),
    ...group('expiry', EXPIRY, SHORT_HOLD_TTL_MS),
    ...group('races', RACES),
  ];
}

const COUNTING: Record<string, Check> = {
  async 'a new budget has nothing spent or held'(store) {
    await assertBalance(store, newBudget(100n), { spent: 0n, held: 0n });
  },

  'holds, settles and releases without a period': (store) => checkHoldsAndSettles(store, undefined),
  'holds, settles and releases by the day': (store) => checkHoldsAndSettles(store, 'day'),
  'holds, settles and releases by the month': (store) => checkHoldsAndSettles(store, 'month'),

  async 'admits up to the limit, and refuses with the balance'(store) {
    const budget = newBudget(100n);
    await store.settle(newCharge(30n, budget));
    await hold(store, 50n, budget);

    const refusal = await store.reserve(newCharge(21n, budget));
    assertEqual(refusal?.index, 0, 'the index in the refusal');
    assertAmounts(refusal, { spent: 30n, held: 50n });
    await hold(store, 20n, budget);
    await assertBalance(store, budget, { spent: 30n, held: 70n });
  },

  async 'counts spending past the limit, and then admits only free calls'(store) {
    const budget = newBudget(10n);
    await store.settle({ ...(await hold(store, 10n, budget)), picoUsd: 15n });
    await store.settle(newCharge(5n, budget));

    await assertRefused(store, 1n, budget);
    await hold(store, 0n, budget);
    await assertBalance(store, budget, { spent: 20n, held: 0n });
  },

  async 'applies the limit that comes with each request'(store) {
    const budget = newBudget(100n);
    await hold(store, 40n, budget);

    await assertRefused(store, 20n, { ...budget, limitPicoUsd: 50n });
    await hold(store, 100n, { ...budget, limitPicoUsd: 200n });
  },

  async 'is exact to the picodollar in a budget of a million dollars'(store) {
    const limit = 10n ** 18n;
    const budget = newBudget(limit);
    await store.settle(newCharge(limit - 3n, budget));
    await hold(store, 2n, budget);
    await hold(store, 1n, budget);

    await assertRefused(store, 1n, budget);
    await assertBalance(store, budget, { spent: limit - 3n, held: 3n });
  },

  async 'warns once, for spending and not for holds'(store) {
    const budget = newBudget(100n, { warnAtPicoUsd: 50n });
    await hold(store, 40n, budget);
    const below = await store.settle({ ...(await hold(store, 60n, budget)), picoUsd: 49n });
    const reached = await store.settle(newCharge(1n, budget));
    const above = await store.settle(newCharge(1n, budget));

    const counts = [below.length, reached.length, above.length];
    assertEqual(counts, [0, 1, 0], 'the number of warnings below, at and above the threshold');
    assertAmounts(reached[0], { spent: 50n, held: 40n });
  },
};

const SEVERAL_BUDGETS: Record<string, Check> = {
  async 'each key and period is a budget of its own'(store) {
    const budget = newBudget(100n);
    const others: BudgetTerms[] = [
      { ...budget, period: 'day' },
      { ...budget, period: 'month' },
      { ...budget, key: `${budget.key}:{a} '"%é` },
    ];
    for (const terms of [budget, ...others]) await hold(store, 60n, terms);

    for (const terms of [budget, ...others]) {
      await assertBalance(store, terms, { spent: 0n, held: 60n });
    }
  },

  async 'reserves in all or in none, and names the one that refused'(store) {
    const [roomy, tight] = [newBudget(100n), newBudget(10n)];
    const refusal = await store.reserve(newCharge(11n, roomy, tight));

    assertEqual(refusal?.index, 1, 'the index in the refusal');
    await assertBalance(store, roomy, { spent: 0n, held: 0n });
    await assertBalance(store, tight, { spent: 0n, held: 0n });
  },

  async 'settles in all, and names the one that reached its threshold'(store) {
    const budgets = [newBudget(100n), newBudget(100n, { period: 'month', warnAtPicoUsd: 10n })];
    const charge = await hold(store, 30n, ...budgets);
    for (const budget of budgets) await assertBalance(store, budget, { spent: 0n, held: 30n });

    const warnings = await store.settle({ ...charge, picoUsd: 20n });
    const indexes = warnings.map(({ index }) => index);
    assertEqual(indexes, [1], 'the indexes in the warnings');
    for (const budget of budgets) await assertBalance(store, budget, { spent: 20n, held: 0n });
  },

  async 'concurrent charges that list them in either order fit the tightest'(store) {
    const [roomy, tight] = [newBudget(40n), newBudget(20n)];
    const refusals = await race((racer) =>
      store.reserve(racer % 2 ? newCharge(1n, roomy, tight) : newCharge(1n, tight, roomy)),
    );

    assertEqual(refusals.filter((refusal) => !refusal).length, 20, 'the number of admitted calls');
    await assertBalance(store, roomy, { spent: 0n, held: 20n });
    await assertBalance(store, tight, { spent: 0n, held: 20n });
  },
};

const REDELIVERY: Record<string, Check> = {
  async 'a repeated reserve is admitted again and held once'(store) {
    const budget = newBudget(100n);
    const charge = await hold(store, 90n, budget);

    assert(!(await store.reserve(charge)), 'the repeated reserve to be admitted');
    await assertBalance(store, budget, { spent: 0n, held: 90n });
  },

  async 'a repeated settle counts once, with or without a hold'(store) {
    const budget = newBudget(100n);
    const settled = { ...(await hold(store, 30n, budget)), picoUsd: 20n };
    const unreserved = newCharge(5n, budget);
    for (const charge of [settled, unreserved, settled, unreserved]) await store.settle(charge);

    await assertBalance(store, budget, { spent: 25n, held: 0n });
  },

  async 'a reserve that arrives after its settle holds nothing'(store) {
    const budget = newBudget(100n);
    for (const picoUsd of [0n, 10n]) {
      const charge = newCharge(50n, budget);
      await store.settle({ ...charge, picoUsd });
      await store.reserve(charge);
    }

    await assertBalance(store, budget, { spent: 10n, held: 0n });
  },

  async 'concurrent copies of a request count once'(store) {
    const budget = newBudget(1000n);
    const charge = newCharge(10n, budget);
    await race(() => store.reserve(charge));
    await assertBalance(store, budget, { spent: 0n, held: 10n });

    await race(() => store.settle({ ...charge, picoUsd: 7n }));
    await assertBalance(store, budget, { spent: 7n, held: 0n });
  },

  async 'a reserve that races its own release holds nothing'(store) {
    const budget = newBudget(1000n);
    await race(() => {
      const charge = newCharge(1n, budget);
      return Promise.all([store.reserve(charge), store.settle({ ...charge, picoUsd: 0n })]);
    });

    await assertBalance(store, budget, { spent: 0n, held: 0n });
  },
};

const EXPIRY: Record<string, Check> = {
  async 'an abandoned hold is never freed'(store) {
    const budget = newBudget(100n);
    await hold(store, 60n, budget);
    await waitForExpiry(store, budget);

    await assertRefused(store, 41n, budget);
    const { spentPicoUsd, heldPicoUsd } = await store.status(budget);
    assertEqual(spentPicoUsd + heldPicoUsd, 60n, 'the sum of spent and held');
  },

  async 'a late settle replaces an expired hold with the real cost'(store) {
    const budget = newBudget(100n);
    const charge = await hold(store, 60n, budget);
    await waitForExpiry(store, budget);
    await store.settle({ ...charge, picoUsd: 10n });

    await assertBalance(store, budget, { spent: 10n, held: 0n });
  },
};

const RACES: Record<string, Check> = {
  async 'concurrent reserves use all of the limit and no more'(store) {
    const budget = newBudget(20n);
    const refusals = await race(() => store.reserve(newCharge(1n, budget)));

    assertEqual(refusals.filter((refusal) => !refusal).length, 20, 'the number of admitted calls');
    await assertBalance(store, budget, { spent: 0n, held: 20n });
  },

  async 'concurrent settles are all counted, and one of them warns'(store) {
    const budget = newBudget(1000n, { warnAtPicoUsd: 20n });
    const warnings = await race(async () =>
      store.settle({ ...(await hold(store, 3n, budget)), picoUsd: 1n }),
    );

    assertEqual(warnings.flat().length, 1, 'the number of warnings');
    await assertBalance(store, budget, { spent: BigInt(RACERS), held: 0n });
  },
};

async function checkHoldsAndSettles(
  store: BudgetStore,
  period: BudgetTerms['period'],
): Promise<void> {
  const budget = newBudget(100n, { period });
  const [first, second] = [await hold(store, 30n, budget), await hold(store, 50n, budget)];
  await assertBalance(store, budget, { spent: 0n, held: 80n });

  await store.settle({ ...first, picoUsd: 10n });
  await assertBalance(store, budget, { spent: 10n, held: 50n });
  await store.settle({ ...second, picoUsd: 0n });
  await assertBalance(store, budget, { spent: 10n, held: 0n });
}

function newBudget(limitPicoUsd: bigint, terms?: Partial<BudgetTerms>): BudgetTerms {
  const key = `contract-${crypto.randomUUID()}`;
  return { key, period: undefined, limitPicoUsd, warnAtPicoUsd: limitPicoUsd, ...terms };
}

function newCharge(picoUsd: bigint, ...budgets: BudgetTerms[]): BudgetCharge {
  return { id: crypto.randomUUID(), picoUsd, budgets };
}

/** Reserves an amount that must fit. */
async function hold(
  store: BudgetStore,
  picoUsd: bigint,
  ...budgets: BudgetTerms[]
): Promise<BudgetCharge> {
  const charge = newCharge(picoUsd, ...budgets);
  assert(!(await store.reserve(charge)), `a reserve of ${picoUsd} that fits to be admitted`);
  return charge;
}

function race<Answer>(request: (racer: number) => Answer | Promise<Answer>): Promise<Answer[]> {
  return Promise.all(Array.from({ length: RACERS }, async (_, racer) => request(racer)));
}

/** Returns when nothing is held any more, or when the store's holds evidently do not expire. */
async function waitForExpiry(store: BudgetStore, budget: BudgetTerms): Promise<void> {
  for (let waitedMs = 0; waitedMs < EXPIRY_WAIT_MS; waitedMs += SHORT_HOLD_TTL_MS) {
    await sleep(SHORT_HOLD_TTL_MS, undefined);
    if ((await store.status(budget)).heldPicoUsd === 0n) return;
  }
}

interface Amounts {
  readonly spent: bigint;
  readonly held: bigint;
}

async function assertRefused(
  store: BudgetStore,
  picoUsd: bigint,
  budget: BudgetTerms,
): Promise<void> {
  const refusal = await store.reserve(newCharge(picoUsd, budget));
  assert(refusal, `a reserve of ${picoUsd} that does not fit to be refused`);
}

async function assertBalance(
  store: BudgetStore,
  budget: BudgetTerms,
  expected: Amounts,
): Promise<void> {
  assertAmounts(await store.status(budget), expected);
}

function assertAmounts(balance: BudgetBalance | undefined, expected: Amounts): void {
  const actual = { spent: balance?.spentPicoUsd, held: balance?.heldPicoUsd };
  // SQL drivers return large integers as strings, which `assertEqual` cannot tell from bigints.
  const isBigInt = typeof actual.spent === 'bigint' && typeof actual.held === 'bigint';
  assert(isBigInt, 'spentPicoUsd and heldPicoUsd to be bigints');
  assertEqual(actual, expected, 'the balance');
}
