// What a request may be billed besides its prompt and its reply is reserved, or else reported.
import { createRig, type Rig, type RigEvent, type RigOptions } from '@agentrig/all';
import { rigModel } from '@agentrig/all/ai-sdk';
import { rigChatModel } from '@agentrig/all/langchain';
import { scriptedModel } from '@agentrig/all/testing';
import { BudgetExceededError, CostTracker, UnmeteredCallError } from '@agentrig/cost';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatOpenAI } from '@langchain/openai';
import { generateText, type ToolSet } from 'ai';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

type Fetch = Rig['fetch'];
type Ask = (rig: Rig, fetch: Fetch) => Promise<unknown>;

const baseURL = 'http://127.0.0.1:1/v1';
const apiKey = 'test';
const prices = { main: { input: 10, output: 10, perSearch: 0 } };

const openai = (fetch?: Fetch) => createOpenAI({ baseURL, apiKey, fetch });
const anthropic = (fetch?: Fetch) => createAnthropic({ baseURL, apiKey, fetch });
const google = (fetch?: Fetch) => createGoogleGenerativeAI({ baseURL, apiKey, fetch });

/** The same call through `rigModel`, and through `rig.fetch`. */
function onAiSdk(
  provider: typeof openai | typeof anthropic | typeof google,
  tools: Record<string, unknown>,
  providerOptions = {},
): Ask[] {
  const call = { prompt: 'Hello.', maxOutputTokens: 100, tools: tools as ToolSet, providerOptions };
  // Google's provider drops the tools that it does not know a model to have.
  const id = provider === google ? 'gemini-2.5-flash' : 'main';
  return [
    (rig, fetch) => generateText({ ...call, model: rigModel(rig, provider(fetch)(id)) }),
    (rig) => generateText({ ...call, model: provider(rig.fetch)(id), maxRetries: 0 }),
  ];
}

function onChatOpenAI(tool: Record<string, unknown>): Ask {
  return (rig, fetch) => {
    const fields = { model: 'main', apiKey, maxTokens: 100, configuration: { baseURL, fetch } };
    return rigChatModel(rig, new ChatOpenAI(fields).bindTools([tool])).invoke('Hello.');
  };
}

function onChatAnthropic(type: string, name: string): Ask {
  return (rig, fetch) => {
    const connection = { apiKey, anthropicApiUrl: baseURL, clientOptions: { fetch } };
    const model = new ChatAnthropic({ model: 'main', maxTokens: 100, ...connection });
    return rigChatModel(rig, model.bindTools([{ type, name }])).invoke('Hello.');
  };
}

function setUp(options: RigOptions) {
  const events: RigEvent[] = [];
  const fetch = scriptedModel(() => 'Hi.');
  const rig = createRig({ prices, fetch, onEvent: (event) => events.push(event), ...options });
  return { rig, fetch, unmetered: () => events.filter(({ type }) => type === 'cost.unmetered') };
}

const warnings = (): unknown[] =>
  vi
    .mocked(console.warn)
    .mock.calls.flat()
    .filter((text) => /^agentrig: (A call|Part of a call)/.test(text));

beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

const codeExecution = anthropic().tools.codeExecution_20250825();

describe.each<[string, Ask[]]>([
  [
    'file_search',
    [
      ...onAiSdk(openai, { files: openai().tools.fileSearch({ vectorStoreIds: ['v'] }) }),
      onChatOpenAI({ type: 'file_search', vector_store_ids: ['v'] }),
    ],
  ],
  [
    'code_interpreter',
    [
      ...onAiSdk(openai, { code: openai().tools.codeInterpreter() }),
      onChatOpenAI({ type: 'code_interpreter', container: { type: 'auto' } }),
    ],
  ],
  [
    'shell',
    onAiSdk(openai, { shell: openai().tools.shell({ environment: { type: 'containerAuto' } }) }),
  ],
  [
    'code_execution',
    [
      ...onAiSdk(anthropic, { code_execution: codeExecution }),
      onChatAnthropic('code_execution_20250825', 'code_execution'),
    ],
  ],
  ['google_?maps', onAiSdk(google, { google_maps: google().tools.googleMaps({}) })],
])('the fee of %s', (name, ways) => {
  test.each(ways)('is reported for each call, with one warning (%#)', async (ask) => {
    const { rig, fetch, unmetered } = setUp({ budgetUsd: 1 });

    await ask(rig, fetch);
    await ask(rig, fetch);

    const event = { endpoint: expect.stringMatching(new RegExp(`^${name} tool$`, 'i')) };
    expect(unmetered()).toMatchObject([event, event]);
    expect(warnings()).toHaveLength(1);
    expect(rig.cost.totalCostUsd).toBeGreaterThan(0);
  });

  test.each(ways)('is refused under strict (%#)', async (ask) => {
    const { rig, fetch } = setUp({ budgetUsd: 1, strict: true });

    expect(await ask(rig, fetch).catch(UnmeteredCallError.find)).toBeInstanceOf(UnmeteredCallError);
    expect(fetch.requests).toEqual([]);
  });
});

test.each([
  ...onAiSdk(google, { code_execution: google().tools.codeExecution({}) }),
  ...onAiSdk(openai, { shell: openai().tools.shell({}) }),
  ...onAiSdk(anthropic, {
    code_execution: codeExecution,
    web_search: anthropic().tools.webSearch_20260209(),
  }),
])('a tool without a fee is not reported (%#)', async (ask) => {
  const { rig, fetch, unmetered } = setUp({ budgetUsd: 1 });

  await ask(rig, fetch);

  expect([unmetered(), warnings()]).toEqual([[], []]);
});

describe.each<[string, Ask[], number]>([
  [
    'the results of searches',
    [
      ...onAiSdk(anthropic, { web_search: anthropic().tools.webSearch_20250305() }),
      ...onAiSdk(openai, { search: openai().tools.webSearch({}) }),
      onChatAnthropic('web_search_20250305', 'web_search'),
      onChatOpenAI({ type: 'web_search' }),
    ],
    0.5,
  ],
  [
    'a page that is fetched',
    onAiSdk(anthropic, {
      web_fetch: anthropic().tools.webFetch_20250910({ maxUses: 1, maxContentTokens: 90_000 }),
    }),
    0.9,
  ],
  ['an image', onAiSdk(openai, { draw: openai().tools.imageGeneration() }), 0.3],
  [
    'a cache write for 12 hours',
    onAiSdk(openai, {}, { openai: { promptCacheOptions: { ttl: '12h' } } }),
    0.002,
  ],
])('room for %s', (_, ways, budgetUsd) => {
  test.each(ways)('is needed under strict only (%#)', async (ask) => {
    const [usual, strict] = [setUp({ budgetUsd }), setUp({ budgetUsd, strict: true })];

    await ask(usual.rig, usual.fetch);
    const refusal = await ask(strict.rig, strict.fetch).catch(BudgetExceededError.find);

    expect(refusal).toBeInstanceOf(BudgetExceededError);
  });
});

describe('audio tokens without a rate of their own', () => {
  const usage = { inputTokens: 1000, outputTokens: 100, audioInput: 900 };

  test("count as text in one's own price, which is reported", () => {
    const onEvent = vi.fn();
    const tracker = new CostTracker({ prices, onEvent });

    tracker.record('main', usage);

    expect(tracker.totalCostUsd).toBe(0.011);
    expect(onEvent.mock.calls.flat()).toMatchObject([
      { type: 'cost.recorded', estimated: true },
      { type: 'cost.unpriced', missing: ['audioInput'] },
    ]);
    expect(warnings()).toHaveLength(1);
  });

  test('are not reported for a listed model that bills them as text', () => {
    const onEvent = vi.fn();

    new CostTracker({ onEvent }).record('gemini-2.5-pro', usage);

    expect(onEvent.mock.calls.flat()).toMatchObject([{ type: 'cost.recorded', estimated: false }]);
  });
});

test.each([
  ['gpt-5-image', { inputTokens: 9, outputTokens: 500, imageOutput: 400 }, true, ['imageOutput']],
  ['gpt-image-2', { inputTokens: 9, outputTokens: 500, imageOutput: 400 }, false, undefined],
  ['dall-e-3', { inputTokens: 0, outputTokens: 0, images: 1 }, true, undefined],
  ['own', { inputTokens: 0, outputTokens: 0, images: 1 }, false, undefined],
])(
  'the images of %s are marked where their price is not exact',
  (id, usage, estimated, missing) => {
    const onEvent = vi.fn();
    const prices = { own: { input: 0, output: 0, perImage: 0.04 } };

    new CostTracker({ prices, onEvent }).record(id, usage);

    const [recorded, unpriced] = onEvent.mock.calls.flat();
    expect([recorded.estimated, unpriced?.missing]).toEqual([estimated, missing]);
  },
);
