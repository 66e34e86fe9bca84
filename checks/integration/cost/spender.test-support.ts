// One process of processes.test.ts. Arguments: the client package, the key prefix and the task.
import { once } from 'node:events';
import { Budget, BudgetExceededError, CostTracker } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { createClient } from 'redis';

const [clientName, prefix, task] = process.argv.slice(2);
const url = redisUrl ?? '';
const client = clientName === 'redis' ? await createClient({ url }).connect() : new Redis(url);
const store = redisBudgetStore(client, { prefix, holdTtlMs: 500, timeoutMs: 50_000 });
const tracker = new CostTracker({
  prices: { m: { input: 10_000, output: 0 } },
  budgets: [
    new Budget({ limitUsd: 100, key: 'company', store }),
    new Budget({ limitUsd: 5, key: 'tenant', store }),
  ],
});
const cents = (count: number) => ({ inputTokens: count, outputTokens: 0 });

if (task === 'hang') await tracker.reserve('m', cents(20));
process.send?.('ready');
await once(process, 'message');

async function call(heldCents: number): Promise<number> {
  try {
    (await tracker.reserve('m', cents(heldCents))).settle(cents(1));
    return 1;
  } catch (error) {
    if (BudgetExceededError.find(error)) return 0;
    throw error;
  }
}

// First a burst that reserves more than it spends, then one call at a time for what that left.
const burst = await Promise.all(Array.from({ length: 250 }, () => call(3)));
let billed = burst.reduce((sum, count) => sum + count);
while (await call(1)) billed++;
await tracker.flush();
process.send?.(billed, () => process.exit());
