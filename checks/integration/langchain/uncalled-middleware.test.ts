import { rigMiddleware } from '@agentrig/all/langchain';
import { costMiddleware } from '@agentrig/cost/langchain';
import { gateMiddleware } from '@agentrig/gate/langchain';
import { fallbackMiddleware, retryMiddleware } from '@agentrig/retry/langchain';
import { repairMiddleware } from '@agentrig/schema/langchain';
import { traceMiddleware } from '@agentrig/trace/langchain';
import { FakeListChatModel } from '@langchain/core/utils/testing';
import { createAgent } from 'langchain';
import { expect, test } from 'vitest';

const makers = {
  rigMiddleware,
  costMiddleware,
  gateMiddleware,
  fallbackMiddleware,
  retryMiddleware,
  repairMiddleware,
  traceMiddleware,
};

test.each(Object.entries(makers))('%s, listed uncalled, stops the agent', async (name, maker) => {
  const model = new FakeListChatModel({ responses: ['Unguarded'] });
  const agent = createAgent({ model, middleware: [maker] });
  await expect(agent.invoke({ messages: 'Hi' })).rejects.toThrow(`List ${name}(…) instead`);
});
