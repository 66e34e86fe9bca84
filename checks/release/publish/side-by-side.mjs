// Runs in a project that has two versions of @agentrig/cost.
import assert from 'node:assert/strict';
import * as newer from '@agentrig/all';
import * as older from 'older-cost';

assert.notEqual(older.CostTracker, newer.CostTracker);

const usage = { inputTokens: 1000, outputTokens: 1000 };
const costUsd = newer.priceUsage('gpt-4o', usage);
const budget = new older.Budget({ limitUsd: 2.5 * costUsd });
const trackers = [older, newer].map(({ CostTracker }) => new CostTracker({ budgets: [budget] }));
for (const tracker of trackers) (await tracker.reserve('gpt-4o', usage)).settle(usage);
assert.equal((await budget.status()).spentUsd, 2 * costUsd);

let attempts = 0;
const refusal = await newer
  .retryCall(() => {
    attempts++;
    return trackers[0].reserve('gpt-4o', usage);
  })
  .catch((error) => error);
assert.equal(attempts, 1);
assert.equal(newer.BudgetExceededError.find(refusal), refusal);
