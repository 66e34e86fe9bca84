// Ten calls start at once on a budget that covers three. Three are made.
import { BudgetExceededError, CostTracker, estimateTokens } from '@agentrig/cost';
import { normalizeUsage } from '@agentrig/providers';
import { scriptedModel } from '@agentrig/providers/testing';
import OpenAI from 'openai';

const MODEL = 'gpt-4o';
const MAX_OUTPUT_TOKENS = 500;

const model = scriptedModel(() => ({
  text: 'It is late.',
  usage: { inputTokens: 12, outputTokens: 450 },
}));
const openai = new OpenAI({ baseURL: 'http://localhost/v1', apiKey: 'unused', fetch: model });
const tracker = new CostTracker({ budgetUsd: 0.016 });

async function summarize(ticket: number): Promise<void> {
  const messages = [{ role: 'user' as const, content: `Summarise ticket ${ticket}.` }];
  const worstCase = { inputTokens: 2 * estimateTokens(messages), outputTokens: MAX_OUTPUT_TOKENS };
  const hold = await tracker.reserve(MODEL, worstCase, { label: 'summarize' });
  try {
    const response = await openai.chat.completions.create({
      model: MODEL,
      messages,
      max_completion_tokens: MAX_OUTPUT_TOKENS,
    });
    hold.settle(normalizeUsage('openai', response));
  } finally {
    hold.release();
  }
}

const results = await Promise.allSettled(
  Array.from({ length: 10 }, (_, ticket) => summarize(ticket)),
);
const refused = results.filter(
  (result) => result.status === 'rejected' && BudgetExceededError.find(result.reason),
);

console.log(`${model.requests.length} calls made, ${refused.length} refused`);
console.log(`$${tracker.totalCostUsd} spent, $${tracker.remainingUsd} left`);
console.log(tracker.byLabel());
