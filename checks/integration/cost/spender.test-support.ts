// One process of processes.test.ts. Arguments: the driver, the store's location and its prefix.
// Each message names a step, and is answered with what that step returns.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Budget, BudgetExceededError, BudgetStoreError, CostTracker } from '@agentrig/cost';
import { type Driver, openStore } from './open-store.test-support.js';

const [driver, location = '', prefix] = process.argv.slice(2);
const options = { prefix, holdTtlMs: 500, timeoutMs: 50_000 };
const { store } = await openStore(driver as Driver, location, options);
const tracker = new CostTracker({
  prices: { m: { input: 10_000, output: 0 } },
  budgets: [
    new Budget({ limitUsd: 100, key: 'company', store }),
    new Budget({ limitUsd: 5, key: 'tenant', store }),
  ],
});
const cents = (count: number) => ({ inputTokens: count, outputTokens: 0 });

async function outlastOutage<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!BudgetStoreError.find(error)) throw error;
      await setTimeout(50);
    }
  }
}

let billed = 0;

/** Resolves with the function that ends the call, or with nothing if the budget refused it. */
async function startCall(heldCents: number): Promise<(() => void) | undefined> {
  try {
    const hold = await outlastOutage(() => tracker.reserve('m', cents(heldCents)));
    billed++;
    return () => void hold.settle(cents(1));
  } catch (error) {
    if (BudgetExceededError.find(error)) return undefined;
    throw error;
  }
}

async function call(heldCents: number): Promise<boolean> {
  const end = await startCall(heldCents);
  end?.();
  return end !== undefined;
}

/** Keeps the budgets' rows locked for most of the time, without changing their totals. */
async function makeFreeCalls(): Promise<never> {
  for (;;) {
    (await tracker.reserve('m', cents(0))).release();
    await setImmediate();
  }
}

let endSlowCall: (() => void) | undefined;
let burst: Promise<unknown> | undefined;

const steps = {
  async hang() {
    await tracker.reserve('m', cents(20));
    void makeFreeCalls();
  },
  async startSlowCall() {
    endSlowCall = await startCall(3);
  },
  /** Answers when the first of many calls is through. They reserve more than they spend. */
  async startBurst() {
    const calls = Array.from({ length: 250 }, (_, index) => setTimeout(index).then(() => call(3)));
    burst = Promise.all(calls);
    await Promise.race(calls);
  },
  /** Answers whether the store has confirmed the cost. */
  endSlowCall() {
    endSlowCall?.();
    return tracker.flush().then(
      () => true,
      () => false,
    );
  },
  /** Spends what the burst left, one call at a time, and answers with the number of all calls. */
  async finish() {
    await burst;
    while (await call(1));
    await outlastOutage(() => tracker.flush());
    return billed;
  },
  /** Leaves no time for anything after `flush`. */
  async spendAndDie() {
    tracker.record('m', cents(7));
    await tracker.flush();
    process.kill(process.pid, 'SIGKILL');
  },
};

export type Step = keyof typeof steps;

process.on('message', async (step: Step) => process.send?.({ answer: await steps[step]() }));
process.send?.('ready');
