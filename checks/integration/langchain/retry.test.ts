import {
  AttemptTimeoutError,
  classifyError,
  FallbackExhaustedError,
  RetryExhaustedError,
  TruncatedStreamError,
} from '@agentrig/retry';
import {
  fallbackChatModel,
  fallbackMiddleware,
  retryChatModel,
  retryMiddleware,
} from '@agentrig/retry/langchain';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, modelRetryMiddleware } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  collect,
  FORMATS,
  QUICK,
  question,
  REFUND,
  refundTool,
  STREAMED_WAYS,
  scripted,
  textOf,
  thrownBy,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

describe.each(across(WAYS))('$format by $way', ({ format, way }) => {
  test('a tool loop recovers, and each token arrives once', async () => {
    const { model, requests } = scripted(format, [
      { status: 503 },
      CALL_REFUND,
      { fault: 'error-event', text: 'Lost' },
      ANSWER,
    ]);
    const { refund, runs } = refundTool();
    const graph = toolGraph(retryChatModel(model, QUICK).bindTools([refund]), [refund]);
    expect(await textOf(graph, way)).toBe(ANSWER);
    expect(runs).toEqual([REFUND]);
    expect(requests.map(({ stream }) => stream)).toEqual(Array(4).fill(way !== 'invoke'));
  });

  test("LangChain's own retries do not multiply with ours", async () => {
    const { model, requests } = scripted(format, () => ({ status: 503 }));
    const agent = createAgent({ model, middleware: [retryMiddleware(QUICK)] });
    expect(RetryExhaustedError.find(await thrownBy(textOf(agent, way)))?.attempts).toBe(3);
    expect(requests).toHaveLength(3);
  });

  test.each(FORMATS.filter((other) => other !== format))(
    'falls back to %s in the middle of a tool loop',
    async (other) => {
      const primary = scripted(format, ({ index }) =>
        index === 0 ? CALL_REFUND : { status: 529 },
      );
      const backup = scripted(other, [ANSWER]);
      const { refund, runs } = refundTool();
      const middleware = [retryMiddleware(QUICK), fallbackMiddleware([backup.model])];
      expect(
        await textOf(createAgent({ model: primary.model, tools: [refund], middleware }), way),
      ).toBe(ANSWER);
      expect(runs).toHaveLength(1);
      expect(primary.requests).toHaveLength(4);
      expect(backup.requests[0]?.toolResults).toEqual(['{"refunded":true}']);
      expect(JSON.stringify(backup.requests[0]?.body.tools)).toContain(
        other === 'anthropic' ? 'input_schema' : 'parameters',
      );
    },
  );
});

describe.each(across(STREAMED_WAYS))(
  'a $format stream inside invoke, by $way',
  ({ format, way }) => {
    test('is retried if it ends before any text', async () => {
      const { model } = scripted(format, [{ text: 'Lost', fault: 'end-early' }, ANSWER]);
      expect(await textOf(toolGraph(retryChatModel(model, QUICK), []), way)).toBe(ANSWER);
    });

    test('is an error if it ends after some text', async () => {
      const { model, requests } = scripted(format, [
        { text: ANSWER, fault: 'end-early', afterChunks: 1 },
      ]);
      const error = await thrownBy(textOf(toolGraph(retryChatModel(model, QUICK), []), way));
      expect(TruncatedStreamError.find(error)).toBeDefined();
      expect(requests).toHaveLength(1);
    });

    test('runs no tool if it ends inside the arguments', async () => {
      const { model } = scripted(format, () => ({
        ...CALL_REFUND,
        fault: 'end-early',
        afterChunks: 2,
      }));
      const { refund, runs } = refundTool();
      const agent = createAgent({ model, tools: [refund], middleware: [retryMiddleware(QUICK)] });
      expect(TruncatedStreamError.find(await thrownBy(textOf(agent, way)))).toBeDefined();
      expect(runs).toEqual([]);
    });

    test('is an error after an overload that follows some text, with no second answer', async () => {
      const primary = scripted(format, [{ text: ANSWER, fault: 'error-event', afterChunks: 1 }]);
      const backup = scripted('openai', [ANSWER]);
      const model = retryChatModel(fallbackChatModel([primary.model, backup.model]), QUICK);
      await thrownBy(textOf(toolGraph(model, []), way));
      expect([primary.requests.length, backup.requests.length]).toEqual([1, 0]);
    });
  },
);

describe.each(FORMATS)('%s', (format) => {
  test('`streaming: true` never passes off a part as the answer', async () => {
    const script = [
      { text: 'Lost', fault: 'end-early' },
      ANSWER,
      { text: ANSWER, fault: 'end-early', afterChunks: 1 },
    ] as const;
    const model = retryChatModel(scripted(format, script, { streaming: true }).model, QUICK);
    const tokens: string[] = [];
    const callbacks = [
      { awaitHandlers: true, handleLLMNewToken: (token: string) => void tokens.push(token) },
    ];
    expect((await model.invoke('Hi', { callbacks })).text).toBe(ANSWER);
    expect(tokens.join('')).toBe(ANSWER);
    await expect(model.invoke('Hi')).rejects.toThrow(TruncatedStreamError);
  });

  test('a stall is retried before any text and is an error after it', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    try {
      const { model, signals } = scripted(format, [
        { text: 'Lost', fault: 'stall' },
        { text: ANSWER, fault: 'stall', afterChunks: 1 },
      ]);
      const opening = retryChatModel(model, { ...QUICK, stallMs: 60_000 }).stream('Hi');
      await vi.waitFor(() => expect(signals).toHaveLength(1), 30_000);
      await vi.advanceTimersByTimeAsync(60_001);
      const reader = (await opening).getReader();
      while ((await reader.read()).value?.text === '');
      const failure = thrownBy(reader.read());
      await vi.advanceTimersByTimeAsync(60_001);
      expect(AttemptTimeoutError.find(await failure)).toBeDefined();
      expect(signals.map((signal) => signal?.aborted)).toEqual([true, true]);
    } finally {
      vi.useRealTimers();
    }
  });

  test('a reader that leaves a stalled stream ends the request', async () => {
    const { model, signals } = scripted(format, [{ text: ANSWER, fault: 'stall', afterChunks: 1 }]);
    for await (const chunk of await retryChatModel(model).stream('Hi')) if (chunk.text) break;
    expect(signals[0]?.aborted).toBe(true);
  });

  test('an abort reaches the request and is not retried', async () => {
    const controller = new AbortController();
    const { model, requests, signals } = scripted(format, () => {
      controller.abort(new Error('Stop.'));
      return { text: ANSWER, fault: 'stall' };
    });
    await expect(
      retryChatModel(model, QUICK).invoke('Hi', { signal: controller.signal }),
    ).rejects.toThrow('Stop.');
    expect(requests).toHaveLength(1);
    expect(signals[0]?.aborted).toBe(true);
  });
});

test('a 429 that LangChain takes for a spent quota is waited out', async () => {
  const message = 'Rate limit reached. Please try again in 5ms. See /account/billing.';
  const { model } = scripted('openai', [{ status: 429, message }, ANSWER]);
  expect((await retryChatModel(model, QUICK).invoke('Hi')).text).toBe(ANSWER);
});

test.each([
  [{ status: 503 }, 3],
  [{ status: 429, code: 'insufficient_quota' }, 1],
  [
    {
      status: 400,
      code: 'context_length_exceeded',
      message: 'The maximum context length is 8 tokens.',
    },
    1,
  ],
])(
  'modelRetryMiddleware, and a node that asks classifyError, leave our verdict on %j alone',
  async (failure, count) => {
    const { model, requests } = scripted('openai', () => failure);
    const retrying = retryChatModel(model, QUICK);
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('model', async ({ messages }) => ({ messages: [await retrying.invoke(messages)] }), {
        retryPolicy: {
          initialInterval: 1,
          logWarning: false,
          retryOn: (error) => classifyError(error).retryable,
        },
      })
      .addEdge(START, 'model')
      .compile();
    await thrownBy(graph.invoke(question()));
    expect(requests).toHaveLength(count);
    const middleware = [
      modelRetryMiddleware({ onFailure: 'error', initialDelayMs: 1 }),
      retryMiddleware(QUICK),
    ];
    await thrownBy(createAgent({ model, middleware }).invoke(question()));
    expect(requests).toHaveLength(2 * count);
  },
);

test('retries on the model and in middleware do not multiply', async () => {
  const { model, requests } = scripted('openai', () => ({ status: 503 }));
  const agent = createAgent({
    model: retryChatModel(model, { ...QUICK, maxAttempts: 2 }),
    middleware: [retryMiddleware(QUICK)],
  });
  await thrownBy(agent.invoke(question()));
  expect(requests).toHaveLength(2);
});

test('structured output falls back to a provider that asks for it another way', async () => {
  const primary = scripted('openai', () => ({ status: 503 }));
  const backup = scripted('anthropic', [
    { toolCalls: [{ name: 'extract', arguments: { total: 3 } }] },
  ]);
  const model = retryChatModel(fallbackChatModel([primary.model, backup.model]), QUICK);
  expect(await model.withStructuredOutput(z.object({ total: z.number() })).invoke('Hi')).toEqual({
    total: 3,
  });
  expect(primary.requests[0]?.body).toHaveProperty('response_format.type', 'json_schema');
  expect(backup.requests[0]?.body).toHaveProperty('tool_choice.name', 'extract');
});

test('a backup that cannot stream answers a stream in one piece', async () => {
  const primary = scripted('anthropic', () => ({ status: 529 }));
  const backup = scripted('openai', [{ ...CALL_REFUND, text: 'On it.' }], { streaming: false });
  const model = retryChatModel(fallbackChatModel([primary.model, backup.model]), QUICK);
  const chunks = await collect(await model.stream('Hi'));
  expect(chunks).toMatchObject([{ content: 'On it.', tool_calls: [{ args: REFUND }] }]);
});

test('when every model fails, the error names each failure', async () => {
  const down = (): ReturnType<typeof scripted>['model'] =>
    scripted('openai', () => ({ status: 503 })).model;
  const error = await thrownBy(
    retryChatModel(fallbackChatModel([down(), down()]), QUICK).invoke('Hi'),
  );
  expect(FallbackExhaustedError.find(error)?.failures).toHaveLength(6);
});

test('a mistake is refused where it is made', () => {
  const { model } = scripted('openai', []);
  expect(() => retryChatModel(model, { maxAttempts: 0 })).toThrow(/maxAttempts/);
  expect(() => fallbackMiddleware([])).toThrow(/non-empty array of chat models/);
  expect(() => retryChatModel(model.withListeners({}))).toThrow(/must be a LangChain chat model/);
  // @ts-expect-error: a name is no model
  expect(() => retryChatModel('openai:gpt-4o')).toThrow(/must be a LangChain chat model/);
});
