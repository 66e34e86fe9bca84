import { createRig } from '@agentrig/all';
import { rigChatModel, rigMiddleware } from '@agentrig/all/langchain';
import { CostTracker } from '@agentrig/cost';
import { costChatModel } from '@agentrig/cost/langchain';
import { MessagesAnnotation, type RetryPolicy, START, StateGraph } from '@langchain/langgraph';
import { createAgent, modelRetryMiddleware } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  CUT_OFF,
  collect,
  QUICK,
  question,
  refundTool,
  scripted,
  thrownBy,
} from './apps.test-support.js';

const receipt = z.object({ cents: z.number() });
const rig = createRig({ retry: QUICK });

/** Runs `work` in a node that has LangGraph's own `retryOn`, unless `policy` names another. */
function inRetryingNode(work: () => Promise<unknown>, policy: RetryPolicy = {}): Promise<unknown> {
  const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false, ...policy };
  return new StateGraph(MessagesAnnotation)
    .addNode('work', () => work().then(() => ({})), { retryPolicy })
    .addEdge(START, 'work')
    .compile()
    .invoke(question());
}

describe.each([
  ['an outage', { status: 503 }, 3],
  [
    'an overflow',
    {
      status: 400,
      code: 'context_length_exceeded',
      message: 'The maximum context length is 8 tokens.',
    },
    1,
  ],
  ['a call that is always cut off', CUT_OFF, 3],
])('%s', (_, reply, count) => {
  const tools = [refundTool().refund];

  test.each(['invoke', 'stream'])('is not multiplied by a node that calls %s', async (method) => {
    const { model, requests } = scripted('openai', () => reply);
    const rigged = rigChatModel(rig, model).bindTools(tools);
    const ask = (): Promise<unknown> =>
      method === 'invoke' ? rigged.invoke('Hi') : rigged.stream('Hi').then(collect);
    const error = await thrownBy(inRetryingNode(ask));
    expect(requests).toHaveLength(count);
    expect(error).not.toHaveProperty('response');
  });

  test('nor by modelRetryMiddleware, in an agent inside such a node', async () => {
    const { model, requests } = scripted('openai', () => reply);
    const retrying = modelRetryMiddleware({ onFailure: 'error', initialDelayMs: 1 });
    const agent = createAgent({ model, tools, middleware: [retrying, rigMiddleware(rig)] });
    await thrownBy(inRetryingNode(() => agent.invoke(question())));
    expect(requests).toHaveLength(count);
  });

  test('nor by withRetry', async () => {
    const { model, requests } = scripted('openai', () => reply);
    await thrownBy(rigChatModel(rig, model).bindTools(tools).withRetry().invoke('Hi'));
    expect(requests).toHaveLength(count);
  });
});

test('output repair is not multiplied by a node', async () => {
  const { model, requests } = scripted('openai', () => '{"cents":"all"}');
  const structured = rigChatModel(rig, model).withStructuredOutput(receipt);
  await thrownBy(inRetryingNode(() => structured.invoke('Hi')));
  expect(requests).toHaveLength(3);
});

test('a node starts over after a stream broke off', async () => {
  const { model, requests } = scripted('openai', [{ text: ANSWER, fault: 'end-early' }, ANSWER]);
  await inRetryingNode(() => rigChatModel(rig, model).stream('Hi').then(collect));
  expect(requests).toHaveLength(2);
});

test("a `retryOn` of the user's own decides for itself", async () => {
  const { model, requests } = scripted('openai', () => ({ status: 503 }));
  const policy = { maxAttempts: 2, retryOn: () => true };
  await thrownBy(inRetryingNode(() => rigChatModel(rig, model).invoke('Hi'), policy));
  expect(requests).toHaveLength(6);
});

test("without our retries, a node's own go on as before", async () => {
  const { model, requests } = scripted('openai', [
    { status: 429, message: 'See /billing.' },
    ANSWER,
  ]);
  await inRetryingNode(() => costChatModel(new CostTracker(), model).invoke('Hi'));
  expect(requests).toHaveLength(2);
});
