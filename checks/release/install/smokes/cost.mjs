import { CostTracker, fitContext } from '@agentrig/cost';
import { expectEqual } from './expect.mjs';

export async function smoke() {
  const usage = { inputTokens: 1200, outputTokens: 240 };
  const hold = await new CostTracker({ budgetUsd: 1 }).reserve('gpt-4o-2024-08-06', usage);
  expectEqual(hold.settle(usage), 0.0054);
  const messages = ['old '.repeat(500), 'new'].map((content) => ({ role: 'user', content }));
  expectEqual(fitContext(messages, { maxTokens: 100 }).fitted, messages.slice(1));
}
