import { BudgetExceededError, CostTracker, priceUsage } from '@agentrig/cost';
import { costMiddleware } from '@agentrig/cost/ai-sdk';
import { type ScriptedReply, scriptedModel } from '@agentrig/providers/testing';
import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createGoogle } from '@ai-sdk/google';
import { createGateway, streamText, wrapLanguageModel } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import {
  AGENT,
  ANSWER,
  ask,
  CALL_REFUND,
  collect,
  EVERY_WAY,
  MODES,
  modelOn,
  refundTool,
  scripted,
} from './app.test-support.js';

const usage = { inputTokens: 10_000, outputTokens: 1000, cacheReadTokens: 2000 };
const hourly = { ...usage, cacheWriteTokens: 5000, cacheWrite1hTokens: 3000 };

it.each(EVERY_WAY)(
  'meters $mode through $format at the price of the model that answered',
  async ({ mode, format }) => {
    const tracker = new CostTracker();
    const answering = format === 'anthropic' ? 'claude-haiku-4-5-20251001' : 'gpt-4o-2024-08-06';
    const { model } = scripted(
      [{ text: ANSWER, usage, model: answering }],
      costMiddleware(tracker, { label: 'support' }),
      format,
    );
    await ask(mode, { model });
    expect(tracker.totalCostUsd).toBeCloseTo(priceUsage(answering, usage), 10);
    expect(tracker.byLabel().support?.calls).toBe(1);
  },
);

describe.each(MODES)('%s', (mode) => {
  const settings = (reply: ScriptedReply) => ({
    baseURL: 'http://127.0.0.1/v1',
    apiKey: 'test',
    fetch: scriptedModel([reply]),
  });

  it.each([
    ['anthropic', hourly, modelOn(scriptedModel([{ usage: hourly, text: ANSWER }]), 'anthropic')],
    [
      'bedrock',
      hourly,
      createAmazonBedrock({ ...settings({ usage: hourly, text: ANSWER }), region: 'us-east-1' })(
        'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
      ),
    ],
    ['google', usage, createGoogle(settings({ usage, text: ANSWER }))('gemini-2.5-flash')],
  ])("prices %s's cache, one-hour writes included", async (vendor, used, model) => {
    const tracker = new CostTracker();
    await ask(mode, { model: wrapLanguageModel({ model, middleware: costMiddleware(tracker) }) });
    expect(tracker.totalCostUsd).toBeCloseTo(priceUsage(model.modelId, used, { vendor }), 10);
  });

  it.each([
    ['chat', 'auto', 'priority', 'priority'],
    ['chat', 'priority', 'default', 'standard'],
    ['responses', 'auto', 'priority', 'priority'],
    ['responses', 'fast', 'fast', 'priority'],
  ] as const)(
    'through %s, asks for tier %s, is served by %s and pays for %s',
    async (format, asked, served, serviceTier) => {
      const play = scriptedModel([{ text: ANSWER, usage }]);
      const tiered: typeof fetch = async (input, init) => {
        const response = await play(input, init);
        return new Response(
          (await response.text()).replaceAll('"model":', `"service_tier":"${served}","model":`),
          response,
        );
      };
      const tracker = new CostTracker();
      const model = wrapLanguageModel({
        model: modelOn(tiered, format),
        middleware: costMiddleware(tracker),
      });
      await ask(mode, { model, providerOptions: { openai: { serviceTier: asked } } });
      expect(tracker.totalCostUsd).toBeCloseTo(
        priceUsage('gpt-4o-mini', usage, { serviceTier }),
        10,
      );
    },
  );

  it('bills no more of ten parallel calls than the budget covers', async () => {
    const full = { inputTokens: 100, outputTokens: 1000 };
    const tracker = new CostTracker({ budgetUsd: 3 * priceUsage('gpt-4o-mini', full) });
    const { model, requests } = scripted(
      () => ({ text: ANSWER, usage: full }),
      costMiddleware(tracker),
    );
    const results = await Promise.allSettled(
      Array.from({ length: 10 }, () => ask(mode, { model })),
    );
    expect(requests).toHaveLength(3);
    expect(
      results.filter((one) => one.status === 'rejected' && BudgetExceededError.find(one.reason)),
    ).toHaveLength(7);
  });

  it('is no success when the budget runs out between steps', async () => {
    const tracker = new CostTracker({ budgetUsd: priceUsage('gpt-4o-mini', usage) });
    const { model } = scripted(
      [{ ...CALL_REFUND, text: 'One moment.', usage }],
      costMiddleware(tracker),
    );
    await expect(ask(mode, { model, tools: refundTool().tools })).rejects.toBeInstanceOf(
      BudgetExceededError,
    );
  });

  it("leaves the SDK's own retries working, and a refused request free", async () => {
    const tracker = new CostTracker();
    const { model } = scripted(
      [
        { status: 429, headers: { 'retry-after': '0' } },
        { text: ANSWER, usage },
      ],
      costMiddleware(tracker),
    );
    expect((await ask(mode, { model })).text).toBe(ANSWER);
    expect(tracker.totalCostUsd).toBeCloseTo(priceUsage('gpt-4o-mini', usage), 10);
  });
});

it("reserves for Anthropic's thinking budget, which comes on top of the limit", async () => {
  const tracker = new CostTracker({ budgetUsd: 0.05 });
  const { model } = scripted([ANSWER], costMiddleware(tracker), 'anthropic');
  const providerOptions = { anthropic: { thinking: { type: 'enabled', budgetTokens: 20_000 } } };
  await expect(ask('generateText', { model, providerOptions })).rejects.toBeInstanceOf(
    BudgetExceededError,
  );
  expect((await ask('generateText', { model })).text).toBe(ANSWER);
});

it("prices the gateway's models by their maker", async () => {
  const tracker = new CostTracker({ budgetUsd: 1 });
  const reply = {
    content: [],
    finishReason: { unified: 'stop' },
    usage: { inputTokens: { total: 100 }, outputTokens: { total: 10 } },
  };
  const gateway = createGateway({
    baseURL: 'http://127.0.0.1',
    apiKey: 'test',
    fetch: async () => Response.json(reply),
  });
  const model = wrapLanguageModel({
    model: gateway('anthropic/claude-sonnet-4.5'),
    middleware: costMiddleware(tracker),
  });
  await ask('generateText', { model });
  expect(tracker.totalCostUsd).toBeCloseTo(
    priceUsage('claude-sonnet-4-5', { inputTokens: 100, outputTokens: 10 }),
    10,
  );
});

it('settles a stream that nobody reads', async () => {
  const tracker = new CostTracker();
  const { model } = scripted([{ text: ANSWER.repeat(50), usage }], costMiddleware(tracker));
  streamText({ ...AGENT, model });
  await vi.waitFor(
    () => expect(tracker.totalCostUsd).toBeCloseTo(priceUsage('gpt-4o-mini', usage), 10),
    { timeout: 30_000 },
  );
});

it('meters an aborted stream once, by estimate, and frees the rest of its hold', async () => {
  const tracker = new CostTracker({ budgetUsd: 1 });
  const { model } = scripted(
    [{ text: ANSWER, fault: 'stall', afterChunks: 1 }],
    costMiddleware(tracker),
  );
  const controller = new AbortController();
  for await (const _ of streamText({ ...AGENT, model, abortSignal: controller.signal }).textStream)
    controller.abort();
  expect(tracker.byModel()['gpt-4o-mini']?.calls).toBe(1);
  expect(tracker.totalCostUsd).toBeGreaterThan(0);
  expect(tracker.remainingUsd).toBeCloseTo(1, 4);
});

it.each([false, true])(
  'passes parts through as they are, with includeRawChunks %s',
  async (includeRawChunks) => {
    const partsWith = async (...middleware: ReturnType<typeof costMiddleware>[]) => {
      const { model } = scripted([ANSWER], middleware);
      return collect((await model.doStream({ prompt: [], includeRawChunks })).stream);
    };
    expect(await partsWith(costMiddleware(new CostTracker()))).toEqual(await partsWith());
  },
);
