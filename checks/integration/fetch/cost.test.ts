import {
  BudgetExceededError,
  type CostEvent,
  CostTracker,
  priceUsage,
  registerPrice,
  UnknownModelError,
} from '@agentrig/cost';
import { costFetch } from '@agentrig/cost/fetch';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import { retryFetch } from '@agentrig/retry/fetch';
import OpenAI from 'openai';
import { describe, expect, it, vi } from 'vitest';
import {
  anthropic,
  CALLS,
  chatBody,
  failureOf,
  MAX_TOKENS,
  openai,
  responses,
  stainless,
} from './clients.test-support.js';

const text = 'The refund is on its way to you, and should arrive within three working days.';
const usage = { inputTokens: 1200, outputTokens: 300 };

registerPrice('ollama/*', { input: 0.01, output: 0.02 });

function metering(script: Script, budgetUsd?: number) {
  const model = scriptedModel(script);
  const events: CostEvent[] = [];
  const tracker = new CostTracker({ budgetUsd, onEvent: (event) => events.push(event) });
  return { fetch: costFetch(tracker, { fetch: model }), tracker, events, requests: model.requests };
}

describe.each(CALLS)('$title', ({ call, model, vendor }) => {
  it("is settled at its vendor's price by the time the client has the answer", async () => {
    const metered = metering([{ text, usage }], 1);
    expect(await call(metered)).toBe(text);

    const costUsd = priceUsage(model, usage, { vendor });
    expect(metered.events).toMatchObject([{ costUsd, estimated: false, ...usage }]);
    expect(metered.tracker.remainingUsd).toBeCloseTo(1 - costUsd, 12);
  });

  it('pays nothing for a rejected request', async () => {
    const metered = metering([{ status: 400 }], 1);
    await failureOf(call(metered));
    expect(metered.tracker.remainingUsd).toBe(1);
  });

  it.each([false, true])(
    'is refused once, with its retries on (under retryFetch: %s)',
    async (isWrapped) => {
      const model = scriptedModel([]);
      const tracker = new CostTracker({ budgetUsd: 1e-6 });
      const reserve = vi.spyOn(tracker, 'reserve');
      const metered = costFetch(tracker, { fetch: model, model: 'gpt-4o', vendor: 'openai' });
      const fetch = isWrapped ? retryFetch({ fetch: metered }) : metered;
      const error = await failureOf(call({ fetch, retries: 2 }));

      expect(BudgetExceededError.find(error)).toBeInstanceOf(BudgetExceededError);
      expect(String(error)).toContain('budget');
      expect(reserve).toHaveBeenCalledOnce();
      expect(reserve.mock.calls[0]?.[1].outputTokens).toBe(MAX_TOKENS);
      expect(model.requests).toEqual([]);
    },
  );
});

it('estimates a chat stream that asks for no usage, and leaves the request as it is', async () => {
  const metered = metering([{ text, usage }]);
  const body = { ...chatBody(openai.model), stream: true as const };
  await new OpenAI(stainless(metered)).chat.completions.stream(body).done();

  expect(metered.requests[0]?.body).toEqual(body);
  expect(metered.events).toMatchObject([
    { estimated: true, outputTokens: expect.toSatisfy((tokens) => tokens > 12 && tokens < 25) },
  ]);
});

it.each([openai, responses, anthropic])(
  'estimates a stream of $name that its reader left',
  async (client) => {
    const metered = metering([{ text, usage, fault: 'stall', afterChunks: 4 }], 1);
    for await (const piece of client.stream(metered)) if (piece) break;

    await vi.waitFor(() => expect(metered.events).toHaveLength(1));
    expect(metered.events).toMatchObject([
      { estimated: true, outputTokens: expect.toSatisfy(Boolean) },
    ]);
    expect(metered.tracker.remainingUsd).toBeCloseTo(1 - metered.tracker.totalCostUsd, 12);
  },
);

it('settles a stream that nobody reads', async () => {
  const metered = metering([{ text, usage }]);
  await new OpenAI(stainless(metered)).responses.create({
    model: openai.model,
    input: 'Hi',
    stream: true,
  });
  await vi.waitFor(() => expect(metered.events).toMatchObject([{ estimated: false, ...usage }]));
});

it('meters each billed attempt under retryFetch', async () => {
  const metered = metering([{ status: 503 }, { text, fault: 'end-early' }, { text, usage }]);
  const fetch = retryFetch({ fetch: metered.fetch, baseDelayMs: 0 });

  expect(await openai.ask({ fetch })).toBe(text);
  expect(metered.events).toMatchObject([{ estimated: true }, { estimated: false }]);
});

it("leaves the client's own retries working", async () => {
  const metered = metering([{ status: 503, headers: { 'retry-after-ms': '1' } }, text]);
  expect(await openai.ask({ ...metered, retries: 1 })).toBe(text);
});

it('prices the model that answered', async () => {
  const metered = metering([{ text, usage, model: 'gpt-4o-2024-08-06' }]);
  await openai.ask(metered);
  expect(metered.tracker.totalCostUsd).toBe(priceUsage('gpt-4o', usage));
});

it('reserves for every choice', async () => {
  const metered = metering([text]);
  const reserve = vi.spyOn(metered.tracker, 'reserve');
  await new OpenAI(stainless(metered)).chat.completions.create({ ...chatBody(openai.model), n: 3 });
  expect(reserve.mock.calls[0]?.[1].outputTokens).toBe(3 * MAX_TOKENS);
});

it('refuses an unknown price only under a budget', async () => {
  const body = chatBody('house-model');
  const [open, limited] = [metering([text]), metering([text], 1)];
  await new OpenAI(stainless(open)).chat.completions.create(body);
  const error = await failureOf(new OpenAI(stainless(limited)).chat.completions.create(body));

  expect(open.events).toContainEqual(expect.objectContaining({ type: 'cost.unpriced' }));
  expect(UnknownModelError.find(error)).toBeDefined();
});

// The scripted model answers in place of the network, so none of these hosts is contacted.
it.each([
  ['https://api.openai.com/v1', 'openai'],
  ['https://eu.api.openai.com/v1', 'openai'],
  ['https://acme.openai.azure.com/openai/v1', 'azure'],
  ['https://api.groq.com/openai/v1', 'groq'],
  ['https://api.deepseek.com', 'deepseek'],
  ['https://openrouter.ai/api/v1', 'openrouter'],
  ['https://generativelanguage.googleapis.com/v1beta/openai', 'google'],
  ['https://bedrock-runtime.us-west-2.amazonaws.com/openai/v1', 'bedrock'],
  ['http://localhost:11434/v1', 'ollama'],
  ['https://api.groq.com.gateway.example/v1', undefined],
])('takes %s to bill as %s', async (url, vendor) => {
  const metered = metering([text]);
  const reserve = vi.spyOn(metered.tracker, 'reserve');
  await openai.ask({ ...metered, url });
  expect(reserve.mock.calls[0]?.[2]?.vendor).toBe(vendor);
});
