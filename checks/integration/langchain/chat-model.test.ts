import { createRig } from '@agentrig/all';
import { rigChatModel, rigMiddleware } from '@agentrig/all/langchain';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { retryChatModel } from '@agentrig/retry/langchain';
import { InMemoryCache } from '@langchain/core/caches';
import { AIMessage } from '@langchain/core/messages';
import { ChatPromptTemplate } from '@langchain/core/prompts';
import { fakeModel } from '@langchain/core/testing';
import { FakeListChatModel } from '@langchain/core/utils/testing';
import { AzureChatOpenAI } from '@langchain/openai';
import {
  anthropicPromptCachingMiddleware,
  createAgent,
  initChatModel,
  modelFallbackMiddleware,
} from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  CUT_OFF,
  collect,
  FORMATS,
  MODELS,
  QUICK,
  question,
  REFUND,
  refundTool,
  scripted,
  textOf,
  thrownBy,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

const total = z.object({ total: z.number() });
const newRig = (): ReturnType<typeof createRig> => createRig({ retry: QUICK, onEvent() {} });

test.each(across(WAYS))(
  'with no fault, a $format agent by $way sends what it would alone',
  async ({ format, way }) => {
    const script = [{ ...CALL_REFUND, reasoning: 'Hm.', text: 'On it. ' }, ANSWER];
    const [alone, rigged] = [scripted(format, script), scripted(format, script)];
    const options = { tools: [refundTool().refund], systemPrompt: 'Be brief.' };
    const expected = await textOf(createAgent({ ...options, model: alone.model }), way);
    expect(
      await textOf(
        createAgent({ ...options, model: rigged.model, middleware: [rigMiddleware(newRig())] }),
        way,
      ),
    ).toBe(expected);
    expect(rigged.requests.map(({ body }) => body)).toEqual(alone.requests.map(({ body }) => body));
  },
);

describe.each(FORMATS)('%s', (format) => {
  test('replies and chunks are those of the bare model', async () => {
    const script = () => ({ ...CALL_REFUND, text: 'On it.' });
    const { refund } = refundTool();
    const bare = scripted(format, script).model.bindTools([refund]);
    const rigged = rigChatModel(newRig(), scripted(format, script).model).bindTools([refund]);
    const fields = (value: unknown): unknown =>
      JSON.parse(
        JSON.stringify(value, (key, inner) => (key.startsWith('created') ? undefined : inner)),
      );
    expect(fields(await rigged.invoke('Hi'))).toEqual(fields(await bare.invoke('Hi')));
    const join = async (model: typeof bare): Promise<unknown> =>
      fields((await collect(await model.stream('Hi'))).reduce((all, chunk) => all.concat(chunk)));
    expect(await join(rigged)).toEqual(await join(bare));
  });

  test('callbacks see one run of the real model, with its tags and tools', async () => {
    const starts: unknown[] = [];
    const handleChatModelStart = (
      model: { id: string[] },
      ...[, , , extra, tags, metadata]: unknown[]
    ): void => void starts.push({ name: model.id.at(-1), tags, metadata, extra });
    const { model } = scripted(format, [{ status: 503 }, ANSWER], {
      tags: ['own'],
      callbacks: [{ awaitHandlers: true, handleChatModelStart }],
    });
    await rigChatModel(newRig(), model.withConfig({ tags: ['bound'] }))
      .bindTools([refundTool().refund])
      .invoke('Hi');
    expect(starts).toMatchObject([
      {
        name: model.getName(),
        tags: ['bound', 'own'],
        metadata: { ls_model_name: MODELS[format] },
        extra: { invocation_params: { tools: [{}] } },
      },
    ]);
  });

  test('a model whose tools are bound already keeps them', async () => {
    const { model, requests } = scripted(format, [CUT_OFF, CALL_REFUND]);
    const reply = await rigChatModel(newRig(), model.bindTools([refundTool().refund])).invoke('Hi');
    expect(reply.tool_calls).toMatchObject([{ args: REFUND }]);
    expect(requests[1]?.body.tools).toHaveLength(1);
  });

  test('withStructuredOutput works without repair, in a chain', async () => {
    const reply =
      format === 'anthropic'
        ? { toolCalls: [{ name: 'extract', arguments: { total: 3 } }] }
        : '{"total":3}';
    const asking = retryChatModel(scripted(format, [reply]).model).withStructuredOutput(
      total.transform(({ total }) => ({ total: total * 2 })),
    );
    const chain = ChatPromptTemplate.fromMessages([['user', '{text}']]).pipe(asking);
    expect(await collect(await chain.stream({ text: 'Hi' }))).toEqual([{ total: 6 }]);
  });
});

test("the model's cache still answers, at no cost", async () => {
  const rig = newRig();
  const { model, requests } = scripted('anthropic', [ANSWER], { cache: new InMemoryCache() });
  const cached = rigChatModel(rig, model);
  await cached.invoke('Hi');
  expect((await cached.invoke('Hi')).text).toBe(ANSWER);
  expect([requests.length, rig.cost.byModel()[MODELS.anthropic]?.calls]).toEqual([1, 1]);
});

test('the tag `nostream` still keeps tokens out of the stream', async () => {
  const quiet = rigChatModel(
    newRig(),
    scripted('anthropic', [ANSWER]).model.withConfig({ tags: ['nostream'] }),
  );
  expect(
    await textOf(
      toolGraph(
        quiet.pipe(() => new AIMessage('Done.')),
        [],
      ),
      'messages',
    ),
  ).toBe('Done.');
});

test("LangChain's middleware works on either side of the rig", async () => {
  const rig = newRig();
  const down = scripted('anthropic', () => ({ status: 529 }));
  const backup = scripted('anthropic', [ANSWER]);
  const caching = anthropicPromptCachingMiddleware({
    minMessagesToCache: 1,
    unsupportedModelBehavior: 'raise',
  });
  await createAgent({
    model: down.model,
    middleware: [modelFallbackMiddleware(backup.model), rigMiddleware(rig), caching],
  }).invoke(question());
  expect(down.requests).toHaveLength(3);
  expect(JSON.stringify(backup.requests[0]?.body)).toContain('cache_control');
  expect(rig.cost.byModel()[MODELS.anthropic]?.calls).toBe(1);
});

test('a model from initChatModel is picked for each call, and retried once over', async () => {
  const rig = newRig();
  const fetch = scriptedModel([
    { status: 503 },
    CUT_OFF,
    CALL_REFUND,
    ANSWER,
    'So: {"total":3}',
    ...Array(3).fill({ status: 503 }),
  ]);
  const configuration = { baseURL: 'http://127.0.0.1:1/v1', fetch };
  const model = await initChatModel('openai:gpt-4o-mini', {
    apiKey: 'test',
    configuration,
    configurableFields: ['model'],
  });
  const { refund, runs } = refundTool();
  expect(
    await textOf(
      createAgent({ model, tools: [refund], middleware: [rigMiddleware(rig)] }),
      'messages',
    ),
  ).toBe(ANSWER);
  const asking = rigChatModel(rig, model).withStructuredOutput(total);
  expect(await asking.invoke('Hi', { configurable: { model: 'gpt-4o' } })).toEqual({ total: 3 });
  await thrownBy(asking.invoke('Hi'));
  expect(runs).toEqual([REFUND]);
  expect(fetch.requests.map(({ stream }) => stream)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
  expect(Object.keys(rig.cost.byModel()).sort()).toEqual(['gpt-4o', 'gpt-4o-mini']);
});

test('Azure is retried once over, and held to the end of its stream', async () => {
  const fetch = scriptedModel([
    { status: 503 },
    { text: 'Lost', fault: 'end-early' },
    { status: 503 },
  ]);
  const model = new AzureChatOpenAI({
    model: 'gpt-4o-mini',
    azureOpenAIApiKey: 'test',
    azureOpenAIApiVersion: '2024-10-21',
    azureOpenAIEndpoint: 'http://127.0.0.1:1',
    azureOpenAIApiDeploymentName: 'mini',
    configuration: { fetch },
  });
  await thrownBy(rigChatModel(newRig(), model).bindTools([refundTool().refund]).stream('Hi'));
  expect(fetch.requests).toHaveLength(3);
});

test("LangChain's fake models, which send no finish reason, work", async () => {
  const list = rigChatModel(newRig(), new FakeListChatModel({ responses: [ANSWER] }));
  expect(await textOf(toolGraph(list, []), 'messages')).toBe(ANSWER);
  const { refund, runs } = refundTool();
  const model = fakeModel()
    .respondWithTools([{ name: 'refund', args: REFUND }])
    .respond(new AIMessage(ANSWER));
  expect(
    await textOf(
      createAgent({ model, tools: [refund], middleware: [rigMiddleware(newRig())] }),
      'messages',
    ),
  ).toContain(ANSWER);
  expect(runs).toEqual([REFUND]);
});

test('a connection that is reset is retried over a real socket', async () => {
  const server = await serve(scriptedModel([{ text: 'Lost', fault: 'disconnect' }, ANSWER]));
  try {
    const model = await initChatModel('openai:gpt-4o-mini', {
      apiKey: 'test',
      configuration: { baseURL: `${server.url}/v1` },
    });
    expect(await textOf(toolGraph(rigChatModel(newRig(), model), []), 'messages')).toBe(ANSWER);
  } finally {
    await server.close();
  }
});
