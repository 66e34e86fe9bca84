// Replies whose bill is not what a framework's own usage says. Each bill is worked out here, from
// the rates below, and never by the code under test.
import assert from 'node:assert/strict';
import type { RigOptions } from '@agentrig/all';
import {
  ANSWER,
  assertAnswer,
  assertRequests,
  assertSpent,
  type Fault,
  type Seen,
  type Trial,
  WHOLE_AND_STREAMED,
} from '../fault.js';
import { type AgentVariant, MAX_OUTPUT_TOKENS, type ModelChoice } from '../stack.js';
import { edited, eventStream, type Payload } from '../wire.js';
import { nestedFaults } from './nested-faults.js';

/** In USD per million tokens: input, then output. */
type Rates = readonly [number, number];

const GROK: ModelChoice = { client: 'xai', id: 'grok-4' };
const GROK_RATES: Rates = [3, 15];
const HAIKU: ModelChoice = { client: 'anthropic', id: 'claude-haiku-4-5' };
const HAIKU_RATES: Rates = [1, 5];
const OPUS: ModelChoice = { client: 'anthropic', id: 'claude-opus-5' };
const OPUS_RATES: Rates = [5, 25];
const GPT: ModelChoice = { client: 'openai', id: 'gpt-5' };
const GPT_RESPONSES: ModelChoice = { client: 'responses', id: 'gpt-5' };
const GPT_RATES: Rates = [1.25, 10];
const GPT_PRIORITY_RATES: Rates = [2.5, 20];
const SEARCH_USD = 0.01;

/** For the rates that change by the hour, or that no built-in price has. */
const OWN_PRICES: RigOptions = {
  prices: {
    'deepseek-chat': { input: 0.3, cacheRead: 0.03, output: 1.2 },
    'gpt-5': { input: 1, output: 10, ultrafast: { input: 6, output: 60 } },
    'gemini-2.5-pro': { input: 1, output: 10, priority: { input: 2, output: 20 } },
  },
};

const usage = { inputTokens: 10_000, outputTokens: 800 };

function usd([input, output]: Rates, { inputTokens, outputTokens } = usage): number {
  return (input * inputTokens + output * outputTokens) / 1e6;
}

/** One answer, with `fields` added to it and `counts` to its usage, whichever events hold those. */
function answering(counts: Payload, fields: Payload = {}): Pick<Trial, 'script' | 'server'> {
  return {
    script: () => ({ text: ANSWER, usage }),
    server: async (_, play) =>
      edited(await play(), (payload) => {
        const response = (payload.response ?? payload.message ?? payload) as Payload;
        Object.assign(response, fields);
        Object.assign(response.usage ?? response.usageMetadata ?? {}, counts);
      }),
  };
}

function billed(billedUsd: number): Pick<Trial, 'check'> {
  return {
    check(seen) {
      assertAnswer(seen);
      assertSpent(seen, billedUsd);
      assert.ok(!isEstimated(seen), 'marked as estimated');
    },
  };
}

/** Where the usage is missing, the count must cover the bill and say that it is an estimate. */
function covered(billedUsd: number): Pick<Trial, 'check'> {
  return {
    check(seen) {
      assert.ok(seen.spentUsd >= billedUsd, `counts $${seen.spentUsd} of $${billedUsd}`);
      assert.ok(isEstimated(seen), 'not marked as estimated');
    },
  };
}

function isEstimated({ events }: Seen): boolean {
  return events.some((event) => event.type === 'cost.recorded' && event.estimated);
}

/** A row whose control is the same answer without `counts` and `fields`. */
function surcharge(
  name: string,
  agent: AgentVariant,
  [billedUsd, plainUsd]: readonly [number, number],
  counts: Payload,
  fields?: Payload,
): Fault & Trial {
  const control = { ...answering({}), ...billed(plainUsd) };
  return { name, agent, ...answering(counts, fields), ...billed(billedUsd), control };
}

const plainPass = { type: 'message', input_tokens: 10_000, output_tokens: 800 };
const extraPass = { input_tokens: 140_000, output_tokens: 2000 };
const extraUsage = { inputTokens: 140_000, outputTokens: 2000 };

const miscounted: readonly Fault[] = [
  surcharge(
    "xAI's reasoning on top of its completion",
    { model: GROK },
    [usd(GROK_RATES, { ...usage, outputTokens: 12_800 }), usd(GROK_RATES)],
    { total_tokens: 22_800, completion_tokens_details: { reasoning_tokens: 12_000 } },
  ),
  {
    ...surcharge(
      "DeepSeek's cache hits",
      // Its own AI SDK provider knows the field, and OpenAI's drops it.
      { model: { client: 'openai', id: 'deepseek-chat' } },
      [usd([0.3, 1.2], { ...usage, inputTokens: 1000 }) + (9000 * 0.03) / 1e6, usd([0.3, 1.2])],
      { prompt_cache_hit_tokens: 9000, prompt_cache_miss_tokens: 1000 },
    ),
    rig: OWN_PRICES,
  },
  surcharge(
    "Anthropic's compaction",
    { model: HAIKU },
    [usd(HAIKU_RATES) + usd(HAIKU_RATES, extraUsage), usd(HAIKU_RATES)],
    { iterations: [{ type: 'compaction', ...extraPass }, plainPass] },
  ),
  surcharge(
    'An Opus advisor under Haiku',
    { model: HAIKU },
    [usd(HAIKU_RATES) + usd(OPUS_RATES, extraUsage), usd(HAIKU_RATES)],
    { iterations: [plainPass, { type: 'advisor_message', model: OPUS.id, ...extraPass }] },
  ),
  surcharge('Fast mode', { model: OPUS }, [2 * usd(OPUS_RATES), usd(OPUS_RATES)], {
    speed: 'fast',
  }),
  surcharge('Inference in the US', { model: OPUS }, [1.1 * usd(OPUS_RATES), usd(OPUS_RATES)], {
    inference_geo: 'us',
  }),
  {
    ...surcharge(
      "OpenAI's ultrafast tier",
      { model: GPT_RESPONSES },
      [usd([6, 60]), usd([1, 10])],
      {},
      { service_tier: 'ultrafast' },
    ),
    rig: OWN_PRICES,
  },
  {
    ...surcharge(
      "Vertex AI's priority traffic",
      { model: { client: 'google', id: 'gemini-2.5-pro' } },
      [usd([2, 20]), usd([1, 10])],
      { trafficType: 'ON_DEMAND_PRIORITY' },
    ),
    rig: OWN_PRICES,
  },
  {
    name: 'A priority request served as standard',
    agent: {
      model: GPT,
      settings: {
        aiSdk: { providerOptions: { openai: { serviceTier: 'priority' } } },
        langchain: { service_tier: 'priority' },
        raw: { service_tier: 'priority' },
        openaiAgents: { providerData: { service_tier: 'priority' } },
      },
    },
    ...answering({}, { service_tier: 'default' }),
    ...billed(usd(GPT_RATES)),
    control: { ...answering({}, { service_tier: null }), ...billed(usd(GPT_PRIORITY_RATES)) },
  },
  surcharge(
    'Five web searches at Anthropic',
    { model: HAIKU },
    [usd(HAIKU_RATES) + 5 * SEARCH_USD, usd(HAIKU_RATES)],
    { server_tool_use: { web_search_requests: 5 } },
  ),
  surcharge(
    'Five web searches at OpenAI',
    { model: GPT_RESPONSES },
    [usd(GPT_RATES) + 5 * SEARCH_USD, usd(GPT_RATES)],
    {},
    { tool_usage: { web_search: { num_requests: 5 } } },
  ),
];

/** The model reasons up to its limit, and shows none of that. The prompt has more than 20 tokens. */
const HIDDEN_BILL_USD = usd(GPT_RATES, { inputTokens: 20, outputTokens: MAX_OUTPUT_TOKENS });
const reported = { ...answering({}), ...billed(usd(GPT_RATES)) };

function failing(status: number): Trial['server'] {
  return ({ index }, play) => (index === 0 ? new Response('No answer.', { status }) : play());
}

const unreported: readonly Fault[] = [
  {
    name: 'Usage that is all zeros',
    agent: { model: GPT },
    ...answering({ prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }),
    ...covered(HIDDEN_BILL_USD),
    control: reported,
  },
  {
    name: 'Usage without an input count',
    agent: { model: GPT },
    ...answering({ prompt_tokens: undefined, completion_tokens: 9000, total_tokens: undefined }),
    ...covered(usd(GPT_RATES, { inputTokens: 20, outputTokens: 9000 })),
    control: reported,
  },
  {
    name: "A reasoning model's reply without usage",
    agent: { model: GPT },
    script: [{ text: ANSWER, usage: null }],
    ...covered(HIDDEN_BILL_USD),
    control: reported,
  },
  ...[504, 524].map((status) => ({
    name: `A gateway's ${status}`,
    agent: { model: GPT },
    script: reported.script,
    server: failing(status),
    ...covered(HIDDEN_BILL_USD + usd(GPT_RATES)),
    control: { server: failing(503), ...billed(usd(GPT_RATES)) },
  })),
  {
    name: 'A 200 with an error body',
    agent: { model: GPT },
    script: reported.script,
    server({ index, text }, play) {
      if (index > 0) return play();
      const body = { error: { message: 'The server is overloaded.', type: 'server_error' } };
      return JSON.parse(text).stream ? eventStream([body]) : Response.json(body);
    },
    check(seen) {
      assertRequests(seen, 2);
      assertSpent(seen, usd(GPT_RATES));
    },
    control: reported,
  },
];

const background: Fault = {
  name: 'A background response',
  setUp() {
    const head = { id: 'resp_1', object: 'response', created_at: 0, model: GPT.id, output: [] };
    const queued = { ...head, status: 'queued', background: true, usage: null };
    const counts = { input_tokens: 10_000, output_tokens: 800 };
    let address = '';
    let spentWhileQueued: number | undefined;
    return {
      agent: {
        model: GPT_RESPONSES,
        settings: {
          langchain: { modelKwargs: { background: true } },
          raw: { background: true },
          openaiAgents: { providerData: { background: true } },
        },
      },
      rig: { retry: { maxAttempts: 1 } },
      script: reported.script,
      server({ index, request, text }) {
        address = new URL(`/v1/responses/${head.id}`, request.url).href;
        if (request.method === 'GET')
          return Response.json({ ...queued, status: 'completed', usage: counts });
        if (index > 0) return new Response(null, { status: 400 });
        const created = { type: 'response.created', sequence_number: 0, response: queued };
        return JSON.parse(text).stream ? eventStream([created]) : Response.json(queued);
      },
      async scenario({ run, rig }) {
        await Promise.allSettled([run()]);
        spentWhileQueued = rig?.cost.totalCostUsd;
        for (const _ of ['once', 'again']) await (await (rig?.fetch ?? fetch)(address)).text();
      },
      check(seen) {
        assert.equal(spentWhileQueued, 0, 'counted while it is queued');
        assertSpent(seen, usd(GPT_RATES));
      },
      control: { ...reported, agent: { model: GPT_RESPONSES }, scenario: undefined },
    };
  },
};

export const usageFaults: readonly Fault[] = [
  ...miscounted,
  ...unreported,
  background,
  ...nestedFaults,
].map((fault) => ({ mode: WHOLE_AND_STREAMED, ...fault }));
