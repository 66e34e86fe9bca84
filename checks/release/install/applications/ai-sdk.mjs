// Runs in an application on an older `ai`.
import assert from 'node:assert/strict';
import { CostTracker, createRig, priceUsage } from '@agentrig/all';
import { rigEmbeddingModel, rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { costMiddleware } from '@agentrig/cost/ai-sdk';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { embed, generateText, Output, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { createAnthropic } from 'anthropic-for-ai-5';
import { z } from 'zod';

const CONNECTION = { baseURL: 'http://127.0.0.1:9/v1', apiKey: 'test' };
const CLAUDE = 'claude-sonnet-4-5';
const schema = z.object({ orderId: z.string() });
const usage = { inputTokens: 10_000, outputTokens: 500, cacheReadTokens: 4000 };

function assertSpent({ totalCostUsd }, billedUsd) {
  assert.ok(Math.abs(totalCostUsd - billedUsd) < 1e-9, `counts $${totalCostUsd} of $${billedUsd}`);
}

for (const ask of [generateText, streamText]) {
  await refundsOnce(ask, 'gpt-4o-mini', (fetch) => createOpenAI({ ...CONNECTION, fetch }).chat);
  await refundsOnce(ask, CLAUDE, (fetch) => createAnthropic({ ...CONNECTION, fetch }));
  await metersOrRefusesV2(ask);
}
await repairsOutput();
await metersEmbeddings();

async function refundsOnce(ask, id, providerOf) {
  const call = { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }], usage };
  const fetch = scriptedModel([{ status: 503 }, call, call, { text: 'Refunded.', usage }]);
  const rig = createRig({
    retry: { baseDelayMs: 1 },
    gate: { tools: { refund: { once: (args) => args.orderId } } },
  });
  let refunds = 0;
  const result = await ask({
    model: rigModel(rig, providerOf(fetch)(id)),
    tools: rigTools(rig, { refund: tool({ inputSchema: schema, execute: () => ++refunds }) }),
    stopWhen: stepCountIs(5),
    prompt: 'Refund A1.',
  });
  assert.equal(await result.text, 'Refunded.');
  assert.equal(refunds, 1);
  assertSpent(rig.cost, 3 * priceUsage(id, usage));
}

/** Alone, ai 7 converts the model and ai 6 does not. Inside other middleware, ai 6 hides that. */
async function metersOrRefusesV2(ask) {
  for (const inner of [[], [{ specificationVersion: 'v3' }]]) {
    const fetch = scriptedModel([{ text: 'Hello.', usage }]);
    const tracker = new CostTracker();
    const model = wrapLanguageModel({
      model: createAnthropic({ ...CONNECTION, fetch })(CLAUDE),
      middleware: [costMiddleware(tracker), ...inner],
    });
    let refusal;
    try {
      const onError = ({ error }) => (refusal = error);
      await (await ask({ model, prompt: 'Hi', onError })).text;
    } catch (error) {
      refusal ??= error;
    }
    if (refusal) assert.match(refusal.message, /specification v2/);
    assert.equal(fetch.requests.length, refusal ? 0 : 1);
    assertSpent(tracker, refusal ? 0 : priceUsage(CLAUDE, usage));
  }
}

async function repairsOutput() {
  const fetch = scriptedModel(['{}', 'Here it is: {"orderId": "A1"}']);
  const { output } = await generateText({
    model: rigModel(createRig(), createOpenAI({ ...CONNECTION, fetch }).chat('gpt-4o-mini')),
    output: Output.object({ schema }),
    prompt: 'Which order?',
  });
  assert.deepEqual(output, { orderId: 'A1' });
}

async function metersEmbeddings() {
  const id = 'text-embedding-3-small';
  const fetch = async () =>
    Response.json({ data: [{ embedding: [1, 2] }], usage: { prompt_tokens: 8000 } });
  const rig = createRig();
  const model = rigEmbeddingModel(rig, createOpenAI({ ...CONNECTION, fetch }).embedding(id));
  assert.deepEqual((await embed({ model, value: 'Hi' })).embedding, [1, 2]);
  assertSpent(rig.cost, priceUsage(id, { inputTokens: 8000, outputTokens: 0 }));
}
