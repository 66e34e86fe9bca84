import { createRig, priceUsage, TruncatedStreamError } from '@agentrig/all';
import { rigModel } from '@agentrig/all/ai-sdk';
import type {
  LanguageModelV2,
  LanguageModelV2FinishReason,
  LanguageModelV2StreamPart,
} from '@ai-sdk/provider';
import { customProvider, simulateReadableStream } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ANSWER, ask, MODES, scripted } from './app.test-support.js';

beforeEach(() => void vi.stubGlobal('AI_SDK_LOG_WARNINGS', false));
afterEach(() => void vi.unstubAllGlobals());

/** Counts as Anthropic's provider did under this specification: the cache is not in `inputTokens`. */
function modelV2(finishReason: LanguageModelV2FinishReason): LanguageModelV2 {
  const ending = {
    finishReason,
    usage: { inputTokens: 100, outputTokens: 10, totalTokens: 110, cachedInputTokens: 2000 },
    providerMetadata: {
      anthropic: {
        cacheCreationInputTokens: 500,
        usage: { cache_creation: { ephemeral_1h_input_tokens: 300 } },
      },
    },
  };
  const chunks: LanguageModelV2StreamPart[] = [
    { type: 'text-start', id: '0' },
    { type: 'text-delta', id: '0', delta: ANSWER },
    { type: 'text-end', id: '0' },
    { type: 'finish', ...ending },
  ];
  return {
    specificationVersion: 'v2',
    provider: 'anthropic.messages',
    modelId: 'claude-sonnet-4-5',
    supportedUrls: {},
    doGenerate: async () => ({
      content: [{ type: 'text', text: ANSWER }],
      warnings: [],
      ...ending,
    }),
    doStream: async () => ({ stream: simulateReadableStream({ chunks }) }),
  };
}

it.each(MODES)('meters a v2 model with %s, also as a fallback', async (mode) => {
  const rig = createRig({ retry: { maxAttempts: 1 } });
  const model = rigModel(rig, scripted([{ status: 503 }]).model, { fallbacks: [modelV2('stop')] });
  expect((await ask(mode, { model })).text).toBe(ANSWER);
  const usage = {
    inputTokens: 2600,
    outputTokens: 10,
    cacheReadTokens: 2000,
    cacheWriteTokens: 500,
    cacheWrite1hTokens: 300,
  };
  expect(rig.cost.totalCostUsd).toBeCloseTo(priceUsage('claude-sonnet-4-5', usage), 10);
});

it("takes a v2 stream's unknown finish for an early end", async () => {
  const model = rigModel(createRig(), modelV2('unknown'));
  await expect(ask('streamText', { model })).rejects.toBeInstanceOf(TruncatedStreamError);
});

it('takes a v3 model, and estimates where it reports no usage', async () => {
  const rig = createRig({ budgetUsd: 1 });
  const unknown = {
    total: undefined,
    noCache: undefined,
    cacheRead: undefined,
    cacheWrite: undefined,
  };
  const model = new MockLanguageModelV3({
    modelId: 'gpt-4o-mini',
    doGenerate: {
      content: [{ type: 'text', text: ANSWER }],
      finishReason: { unified: 'stop', raw: undefined },
      usage: {
        inputTokens: unknown,
        outputTokens: { total: undefined, text: undefined, reasoning: undefined },
      },
      warnings: [],
    },
  });
  expect((await ask('generateText', { model: rigModel(rig, model) })).text).toBe(ANSWER);
  expect(rig.cost.totalCostUsd).toBeGreaterThan(0);
});

it("resolves a model's id through the default provider", async () => {
  const languageModels = { 'openai/gpt-4o-mini': scripted([ANSWER]).model };
  vi.stubGlobal('AI_SDK_DEFAULT_PROVIDER', customProvider({ languageModels }));
  expect(
    (await ask('generateText', { model: rigModel(createRig(), 'openai/gpt-4o-mini') })).text,
  ).toBe(ANSWER);
});
