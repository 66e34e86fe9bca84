// Runs in an application on an older LangChain.
import assert from 'node:assert/strict';
import { AgenticGate, createRig, priceUsage } from '@agentrig/all';
import { rigMiddleware } from '@agentrig/all/langchain';
import { gateMiddleware } from '@agentrig/gate/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';

const usage = { inputTokens: 10_000, outputTokens: 500 };
const call = { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }], usage };

for (const streaming of [false, true]) {
  const fetch = scriptedModel([{ status: 503 }, call, call, { text: 'Refunded.', usage }]);
  const events = [];
  const rig = createRig({
    retry: { baseDelayMs: 1 },
    gate: { tools: { refund: { once: (args) => args.orderId } } },
    onEvent: ({ type }) => events.push(type),
  });
  let checks = 0;
  const second = new AgenticGate({ tools: { refund: { validate: () => void checks++ } } });
  const keys = [];
  const refund = tool((_, { configurable }) => String(keys.push(configurable.idempotencyKey)), {
    name: 'refund',
    schema: z.object({ orderId: z.string() }),
  });
  const configuration = { baseURL: 'http://127.0.0.1:9/v1', fetch };
  const agent = createAgent({
    model: new ChatOpenAI({ model: 'gpt-4o-mini', apiKey: 'test', streaming, configuration }),
    tools: [refund],
    middleware: [rigMiddleware(rig), gateMiddleware(second)],
  });

  const { messages } = await agent.invoke({ messages: 'Refund A1.' });
  assert.equal(messages.at(-1).text, 'Refunded.');
  assert.deepEqual(keys, ['A1'], 'one refund, under its key');
  assert.equal(checks, 2, 'each call passes the second gate once');
  assert.ok(events.includes('retry.scheduled'), 'the retry is ours');
  assert.ok(Math.abs(rig.cost.totalCostUsd - 3 * priceUsage('gpt-4o-mini', usage)) < 1e-9);

  await refund.invoke({ orderId: 'A1' }, { configurable: {} });
  assert.equal(keys.length, 2, 'outside the agent, the tool is as it was');
}
