import { createRig, type Rig } from '@agentrig/all';
import { rigEmbeddingModel } from '@agentrig/all/ai-sdk';
import { rigEmbeddings } from '@agentrig/all/langchain';
import { otelSink } from '@agentrig/all/otel';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { OpenAIEmbeddings } from '@langchain/openai';
import {
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-node';
import * as semconv from '@opentelemetry/semantic-conventions/incubating';
import { embed } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { STACK_TITLES } from '../faults/load-stack.js';
import type { Stack, StackName } from '../faults/stack.js';
import { hasClientsFor } from '../faults/stack-clients.js';

const CONVENTIONS: unknown[] = Object.values(semconv);
const OPENAI = semconv.GEN_AI_PROVIDER_NAME_VALUE_OPENAI;

/** The attributes of the first model call's span. */
async function attributesOf(work: (rig: Rig) => Promise<unknown>, fetch?: typeof globalThis.fetch) {
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const rig = createRig({ trace: otelSink(provider.getTracer('test')), fetch, onEvent() {} });
  await rig.run(() => work(rig));
  const all = exporter.getFinishedSpans().map(({ attributes }) => attributes);
  return all.find((attributes) => semconv.ATTR_GEN_AI_OPERATION_NAME in attributes) ?? {};
}

async function serveAt(handler: Parameters<typeof serve>[0]): Promise<string> {
  const server = await serve(handler);
  onTestFinished(server.close);
  return `${server.url}/v1`;
}

const MODELS = [
  ['openai', 'gpt-4o-mini', OPENAI, 'chatcmpl-scripted_0'],
  ['responses', 'gpt-4o-mini', OPENAI, 'resp_scripted_0'],
  ['anthropic', 'claude-haiku-4-5', semconv.GEN_AI_PROVIDER_NAME_VALUE_ANTHROPIC, 'msg_scripted_0'],
  ['google', 'gemini-2.5-flash', semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_GEMINI, 'scripted_0'],
  ['deepseek', 'deepseek-chat', semconv.GEN_AI_PROVIDER_NAME_VALUE_DEEPSEEK, 'chatcmpl-scripted_0'],
] as const;

describe.each(Object.keys(STACK_TITLES) as StackName[])('%s', async (name) => {
  // Vite resolves a computed import only by the file's real extension.
  const { stack }: { stack: Stack } = await import(`../faults/stacks/${name}.ts`);
  // These two reach DeepSeek with OpenAI's client, and on loopback nothing else tells.
  const knowsOnlyHosts = name === 'raw-sdk' || name === 'openai-agents';
  const models = MODELS.filter(([client, id]) => hasClientsFor(name, { model: { client, id } }));

  describe.each(['text', 'stream'] as const)('%s', (mode) => {
    test.each(models)('%s', async (client, id, provider, responseId) => {
      const model = scriptedModel(() => ({ text: 'Done.' }));
      const baseURL = await serveAt((request) => model(request));
      const setup = { baseURL, mode, model: { client, id }, refund: async () => {} };
      const attributes = await attributesOf((rig) => stack({ ...setup, rig })());

      expect(attributes).toMatchObject({
        [semconv.ATTR_GEN_AI_OPERATION_NAME]: semconv.GEN_AI_OPERATION_NAME_VALUE_CHAT,
        [semconv.ATTR_GEN_AI_PROVIDER_NAME]:
          knowsOnlyHosts && client === 'deepseek' ? OPENAI : provider,
        [semconv.ATTR_GEN_AI_RESPONSE_ID]: responseId,
      });
      const names = Object.keys(attributes).filter((key) => key.startsWith('gen_ai.'));
      expect(CONVENTIONS).toEqual(expect.arrayContaining(names));
    });
  });
});

const post = (rig: Rig, url: string, body: object) =>
  rig.fetch(url, { method: 'POST', body: JSON.stringify(body) }).then((reply) => reply.text());

test.each([
  ['https://api.x.ai/v1/chat/completions', semconv.GEN_AI_PROVIDER_NAME_VALUE_X_AI],
  ['https://api.mistral.ai/v1/chat/completions', semconv.GEN_AI_PROVIDER_NAME_VALUE_MISTRAL_AI],
  [
    'https://a.openai.azure.com/openai/v1/chat/completions',
    semconv.GEN_AI_PROVIDER_NAME_VALUE_AZURE_AI_OPENAI,
  ],
  [
    'https://a.services.ai.azure.com/models/chat/completions',
    semconv.GEN_AI_PROVIDER_NAME_VALUE_AZURE_AI_INFERENCE,
  ],
  [
    'https://us-east5-aiplatform.googleapis.com/v1/projects/p/locations/l/endpoints/openapi/chat/completions',
    semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_VERTEX_AI,
  ],
])('a request for %s, answered in the process, is one to %s', async (url, provider) => {
  const body = { model: 'm', messages: [{ role: 'user', content: 'Go' }] };
  const model = scriptedModel(() => ({ text: 'Done.' }));
  const attributes = await attributesOf((rig) => post(rig, url, body), model);
  expect(attributes[semconv.ATTR_GEN_AI_PROVIDER_NAME]).toBe(provider);
});

const EMBEDDER = 'text-embedding-3-small';

test.each<[string, (rig: Rig, baseURL: string) => Promise<unknown>]>([
  ['fetch', (rig, baseURL) => post(rig, `${baseURL}/embeddings`, { model: EMBEDDER, input: 'a' })],
  [
    'the AI SDK',
    (rig, baseURL) => {
      const model = createOpenAI({ baseURL, apiKey: 'test' }).embedding(EMBEDDER);
      return embed({ model: rigEmbeddingModel(rig, model), value: 'a' });
    },
  ],
  [
    'LangChain',
    (rig, baseURL) => {
      const fields = { model: EMBEDDER, apiKey: 'test', configuration: { baseURL } };
      return rigEmbeddings(
        rig,
        new OpenAIEmbeddings({ ...fields, encodingFormat: 'float' }),
      ).embedQuery('a');
    },
  ],
])('embeddings through %s are no chat', async (_, work) => {
  const usage = { prompt_tokens: 1, total_tokens: 1 };
  const baseURL = await serveAt(() =>
    Response.json({ data: [{ index: 0, embedding: [1] }], usage }),
  );
  expect(await attributesOf((rig) => work(rig, baseURL))).toMatchObject({
    [semconv.ATTR_GEN_AI_OPERATION_NAME]: semconv.GEN_AI_OPERATION_NAME_VALUE_EMBEDDINGS,
    [semconv.ATTR_GEN_AI_PROVIDER_NAME]: OPENAI,
  });
});

test('a legacy completion has its own operation, and its id', async () => {
  const reply = {
    id: 'cmpl-1',
    object: 'text_completion',
    choices: [{ text: 'b', finish_reason: 'stop' }],
  };
  const baseURL = await serveAt(() => Response.json(reply));
  const body = { model: 'gpt-3.5-turbo-instruct', prompt: 'a' };
  expect(await attributesOf((rig) => post(rig, `${baseURL}/completions`, body))).toMatchObject({
    [semconv.ATTR_GEN_AI_OPERATION_NAME]: semconv.GEN_AI_OPERATION_NAME_VALUE_TEXT_COMPLETION,
    [semconv.ATTR_GEN_AI_RESPONSE_ID]: 'cmpl-1',
  });
});
