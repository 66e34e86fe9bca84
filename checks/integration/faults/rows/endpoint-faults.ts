// Billed calls that are not chat calls in one of the wire formats.

import assert from 'node:assert/strict';
import { priceUsage, type Rig } from '@agentrig/all';
import { rigEmbeddings } from '@agentrig/all/langchain';
import { OpenAIEmbeddings } from '@langchain/openai';
import OpenAI from 'openai';
import { API_KEY, stainless } from '../../fetch/clients.test-support.js';
import {
  cutShort,
  streamOf,
  TEXT,
  TEXT_ENDPOINTS,
  type TextEndpoint,
  type To,
  textOf,
  USAGE,
} from '../../fetch/endpoints.test-support.js';
import {
  embedding,
  MEDIA_CALLS,
  type MediaCall,
  SENTENCE,
} from '../../fetch/media.test-support.js';
import {
  assertAnswer,
  assertEvent,
  assertRequests,
  assertSpent,
  assertThrows,
  type Fault,
  WHOLE_AND_STREAMED,
} from '../fault.js';
import { type AgentSetup, MODEL, originOf, type Stack, type StackName } from '../stack.js';

const RAW: readonly StackName[] = ['raw-sdk'];

/** These agents have no tools, so the rig would warn of the policy that every row gives it. */
function rigOf({ rig }: AgentSetup): Rig {
  assert.ok(rig, 'no rig');
  rig.declareTools(['refund']);
  return rig;
}

function connectionOf(setup: AgentSetup): To {
  return { fetch: rigOf(setup).fetch, url: originOf(setup.baseURL) };
}

function asking(endpoint: TextEndpoint): Stack {
  return (setup) => () => textOf(endpoint, connectionOf(setup), setup.mode === 'stream');
}

const counted = (endpoint: TextEndpoint): Fault => ({
  name: `${endpoint.name} is billed`,
  mode: WHOLE_AND_STREAMED,
  stacks: RAW,
  setUp: ({ mode }) => ({
    script: [],
    build: asking(endpoint),
    server: ({ request }) => (mode === 'stream' ? streamOf(endpoint) : endpoint.reply(request)),
    rig: { budgetUsd: 1 },
    check(seen) {
      assertAnswer(seen, TEXT);
      assertSpent(seen, priceUsage(endpoint.model, USAGE, { vendor: endpoint.vendor }));
    },
    control: {
      rig: { budgetUsd: 0 },
      check: (seen) => assertRequests(seen, 0),
    },
  }),
});

const cut = (endpoint: TextEndpoint): Fault => ({
  name: `${endpoint.name} is cut short in its stream`,
  mode: 'stream',
  stacks: RAW,
  script: [],
  build: asking(endpoint),
  server: () => cutShort(endpoint),
  check: assertThrows,
  control: { server: () => streamOf(endpoint), check: (seen) => assertAnswer(seen, TEXT) },
});

function making(call: MediaCall, stack: StackName): Stack {
  return (setup) => {
    if (stack === 'raw-sdk') return () => call.raw(connectionOf(setup));
    if (stack === 'ai-sdk') return () => call.aiSdk(rigOf(setup), setup.baseURL);
    const bare = new OpenAIEmbeddings({
      model: call.model,
      apiKey: API_KEY,
      encodingFormat: 'float',
      configuration: { baseURL: setup.baseURL },
    });
    return () => rigEmbeddings(rigOf(setup), bare).embedQuery(SENTENCE);
  };
}

const LANGCHAIN: readonly StackName[] = ['state-graph', 'create-agent'];

const overloaded = (): Response =>
  Response.json({ error: { message: 'Overloaded' } }, { status: 503 });

const retriedAndReplayed = (call: MediaCall): Fault => ({
  name: `${call.name} fails once, is billed, and is replayed`,
  // LangChain has no other kind of model than embeddings.
  stacks: ['ai-sdk', 'raw-sdk', ...(call === embedding ? LANGCHAIN : [])],
  setUp: ({ stack }) => ({
    script: [],
    build: making(call, stack),
    server: ({ index }) => (index === 0 ? overloaded() : call.reply()),
    rig: { budgetUsd: 1 },
    scenario: async (agent) => [await agent.run(), await agent.replay()],
    check(seen) {
      assertAnswer(seen, [call.answer, call.answer]);
      assertRequests(seen, 2);
      assert.ok(seen.spentUsd > 0, 'not counted');
      assertSpent(seen, priceUsage(call.model, call.usage));
    },
    control: { rig: { budgetUsd: 0 }, check: (seen) => assertRequests(seen, 0) },
  }),
});

function posting(path: string, body: object): Stack {
  return (setup) => () => new OpenAI(stainless(connectionOf(setup))).post(path, { body });
}

const UNKNOWN_CALL = posting('/answers', { model: MODEL, input: SENTENCE, max_tokens: 1000 });
const BATCH = posting('/batches', { input_file_id: 'file-a' });
const TOKEN_COUNT = posting('/responses/input_tokens', { model: MODEL, input: SENTENCE });
const accepted = (): Response => Response.json({ id: 'a' });

const unrecognized: readonly Fault[] = [
  {
    name: 'An unknown endpoint is asked for a priced model, and reports no usage',
    stacks: RAW,
    script: [],
    build: UNKNOWN_CALL,
    server: accepted,
    rig: { budgetUsd: 1 },
    check({ spentUsd }) {
      const outputUsd = priceUsage(MODEL, { inputTokens: 0, outputTokens: 1000 });
      assert.ok(spentUsd > outputUsd, 'not counted');
    },
    control: {
      server: () => Response.json({ usage: { input_tokens: 1200, output_tokens: 300 } }),
      check: (seen) => assertSpent(seen, priceUsage(MODEL, USAGE)),
    },
  },
  {
    name: 'A request that cannot be priced is made under a budget',
    stacks: RAW,
    script: [],
    build: BATCH,
    server: accepted,
    rig: { budgetUsd: 1 },
    check(seen) {
      assertAnswer(seen, { id: 'a' });
      assertEvent(seen, 'cost.unmetered');
    },
    control: { build: TOKEN_COUNT, check: (seen) => assertEvent(seen, 'cost.unmetered', false) },
  },
  ...Object.entries({ '`strict`': { strict: true }, 'a spent budget': { budgetUsd: 0 } }).map(
    ([condition, rig]): Fault => ({
      name: `A request that cannot be priced is made under ${condition}`,
      stacks: RAW,
      script: [],
      build: BATCH,
      server: accepted,
      rig,
      check(seen) {
        assertThrows(seen);
        assertRequests(seen, 0);
      },
      control: { build: TOKEN_COUNT, check: (seen) => assertAnswer(seen, { id: 'a' }) },
    }),
  ),
];

export const endpointFaults: readonly Fault[] = [
  ...TEXT_ENDPOINTS.flatMap((endpoint) => [counted(endpoint), cut(endpoint)]),
  ...MEDIA_CALLS.map(retriedAndReplayed),
  ...unrecognized,
];
