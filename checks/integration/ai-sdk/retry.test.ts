import { listen, serve } from '@agentrig/internal/testing/serve';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import {
  AttemptTimeoutError,
  FallbackExhaustedError,
  RetryExhaustedError,
  TruncatedStreamError,
} from '@agentrig/retry';
import { fallbackMiddleware, retryMiddleware } from '@agentrig/retry/ai-sdk';
import { repairMiddleware } from '@agentrig/schema/ai-sdk';
import { createOpenAI } from '@ai-sdk/openai';
import {
  simulateReadableStream,
  streamText,
  ToolChoiceViolationError,
  ToolLoopAgent,
  wrapLanguageModel,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  AGENT,
  ANSWER,
  ask,
  CALL_REFUND,
  collect,
  EVERY_WAY,
  FORMATS,
  MODES,
  modelOn,
  NO_WAIT,
  REFUND,
  readText,
  refundTool,
  scripted,
} from './app.test-support.js';

const retrying = retryMiddleware(NO_WAIT);
afterEach(() => void vi.useRealTimers());

describe.each(EVERY_WAY)('$mode through $format', ({ mode, format }) => {
  it('recovers from a rate limit and an overload', async () => {
    const { model } = scripted(
      [{ status: 429 }, { fault: 'error-event' }, ANSWER],
      retrying,
      format,
    );
    expect((await ask(mode, { model })).text).toBe(ANSWER);
  });

  it("makes maxAttempts requests, and the SDK's retries add none", async () => {
    const { model, requests } = scripted(() => ({ status: 503 }), retrying, format);
    await expect(ask(mode, { model })).rejects.toBeInstanceOf(RetryExhaustedError);
    expect(requests).toHaveLength(3);
  });
});

it.each(MODES)('%s asks an empty account once', async (mode) => {
  const { model, requests } = scripted(
    () => ({ status: 429, code: 'insufficient_quota' }),
    retrying,
  );
  await expect(ask(mode, { model })).rejects.toMatchObject({ statusCode: 429 });
  expect(requests).toHaveLength(1);
});

it('does not multiply with ToolLoopAgent or with streamRetries', async () => {
  const { model, requests } = scripted(() => ({ status: 503 }), retrying);
  await expect(new ToolLoopAgent({ model }).generate({ prompt: 'Hi' })).rejects.toThrow(
    /3 attempts/,
  );
  await expect(streamText({ ...AGENT, model, streamRetries: 2 }).text).rejects.toThrow(
    /3 attempts/,
  );
  expect(requests).toHaveLength(6);
});

describe.each(FORMATS)('a stream through %s', (format) => {
  it.each(['end-early', 'error-event', 'disconnect'] as const)(
    'is no success after some text and %s',
    async (fault) => {
      const { model, requests } = scripted(
        () => ({ text: ANSWER, fault, afterChunks: 1 }),
        retrying,
        format,
      );
      const onError = vi.fn();
      const result = streamText({ ...AGENT, model, onError });
      await expect(readText(result)).rejects.toThrow();
      await expect(result.text).rejects.toThrow();
      expect(onError).toHaveBeenCalledOnce();
      expect(requests).toHaveLength(1);
    },
  );

  it('is opened again if it ends before any text', async () => {
    const { model } = scripted([{ text: ANSWER, fault: 'end-early' }, ANSWER], retrying, format);
    expect(await readText(streamText({ ...AGENT, model }))).toBe(ANSWER);
  });

  it('fails on a stall after some text, and recovers from one before', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const { model, requests } = scripted(
      [{ fault: 'stall' }, { text: ANSWER, fault: 'stall', afterChunks: 1 }],
      retryMiddleware({ stallMs: 1e6, sleep() {} }),
      format,
    );
    const deltas = streamText({ ...AGENT, model }).textStream[Symbol.asyncIterator]();
    await vi.waitFor(() => expect(requests).toHaveLength(1), { timeout: 30_000 });
    await vi.advanceTimersByTimeAsync(1e6);
    expect(ANSWER).toContain((await deltas.next()).value);
    const failing = expect(deltas.next()).rejects.toBeInstanceOf(AttemptTimeoutError);
    await vi.advanceTimersByTimeAsync(1e6);
    await failing;
  });
});

it('is no success when a later step cannot start', async () => {
  const { model } = scripted([{ ...CALL_REFUND, text: 'One moment.' }, { status: 401 }], retrying);
  const result = streamText({ ...AGENT, model, tools: refundTool().tools });
  await expect(result.text).rejects.toMatchObject({ statusCode: 401 });
});

it('never sends text twice, even with streamRetries', async () => {
  const { model, requests } = scripted(
    [{ text: ANSWER, fault: 'error-event', afterChunks: 1 }, ANSWER],
    retrying,
  );
  const onError = vi.fn(
    ({ error }) => void mistaken.push(ToolChoiceViolationError.isInstance(error)),
  );
  const mistaken: boolean[] = [];
  await expect(
    readText(streamText({ ...AGENT, model, streamRetries: 2, onError })),
  ).rejects.toThrow();
  expect(mistaken).toEqual([false]);
  expect(requests).toHaveLength(1);
});

it('shows a UI the error', async () => {
  const { model } = scripted([{ text: ANSWER, fault: 'end-early', afterChunks: 1 }], retrying);
  const types: string[] = [];
  const reading = async (): Promise<void> => {
    for await (const { type } of streamText({ ...AGENT, model }).toUIMessageStream())
      types.push(type);
  };
  await expect(reading()).rejects.toBeInstanceOf(TruncatedStreamError);
  expect(types).toContain('error');
  expect(types).not.toContain('finish');
});

it("leaves the SDK's firstChunkMs in force", async () => {
  const silent = new MockLanguageModelV4({ doStream: { stream: new ReadableStream() } });
  const model = wrapLanguageModel({ model: silent, middleware: retrying });
  const result = streamText({ ...AGENT, model, timeout: { firstChunkMs: 1 } });
  await expect(result.text).rejects.toMatchObject({ name: 'TimeoutError' });
});

it("gives the answering attempt's response headers", async () => {
  const play = scriptedModel([{ text: ANSWER, fault: 'end-early' }, ANSWER]);
  const numbered: typeof fetch = async (input, init) => {
    const response = await play(input, init);
    response.headers.set('x-request-id', String(play.requests.length));
    return response;
  };
  const model = wrapLanguageModel({ model: modelOn(numbered, 'anthropic'), middleware: retrying });
  expect((await streamText({ ...AGENT, model }).response).headers?.['x-request-id']).toBe('2');
});

it.each(['abort', 'cancel'])('hangs up on %s, and does not try again', async (how) => {
  const play = scriptedModel(() => ({ text: ANSWER, fault: 'stall', afterChunks: 1 }));
  const hungUp = vi.fn();
  const server = await serve((request) => {
    request.signal.addEventListener('abort', hungUp);
    return play(request);
  });
  const provider = createOpenAI({ baseURL: server.url, apiKey: 'test' });
  const model = wrapLanguageModel({ model: provider.chat('gpt-4o-mini'), middleware: retrying });
  const controller = new AbortController();
  const { stream } = await model.doStream({ prompt: [], abortSignal: controller.signal });
  if (how === 'abort') {
    controller.abort();
    await expect(collect(stream)).rejects.toMatchObject({ name: 'AbortError' });
  } else await stream.cancel();
  await vi.waitFor(() => expect(hungUp).toHaveBeenCalled(), { timeout: 30_000 });
  expect(play.requests).toHaveLength(1);
  await server.close();
});

describe.each(MODES)('fallback with %s', (mode) => {
  it("goes on with another provider's model in the middle of a run", async () => {
    const backup = scripted([ANSWER], [], 'anthropic');
    const { model } = scripted(
      ({ index }) => (index ? { status: 503 } : CALL_REFUND),
      [fallbackMiddleware([backup.model]), retrying],
    );
    const { text, steps } = await ask(mode, { model, tools: refundTool().tools });
    expect(text).toBe(ANSWER);
    expect(backup.requests[0]?.toolResults).toEqual(['{"refunded":true}']);
    expect(steps[1]?.response.modelId).toBe('claude-sonnet-4-5');
  });

  it('asks each model once without retryMiddleware', async () => {
    const backup = scripted(() => ({ status: 529 }), [], 'anthropic');
    const { model, requests } = scripted(
      () => ({ status: 503 }),
      fallbackMiddleware([backup.model]),
    );
    await expect(ask(mode, { model })).rejects.toBeInstanceOf(FallbackExhaustedError);
    expect([requests.length, backup.requests.length]).toEqual([1, 1]);
  });

  it('stays put on a bad request', async () => {
    const backup = scripted([ANSWER]);
    const { model } = scripted([{ status: 400 }], [fallbackMiddleware([backup.model]), retrying]);
    await expect(ask(mode, { model })).rejects.toMatchObject({ statusCode: 400 });
    expect(backup.requests).toEqual([]);
  });
});

it('does not fall back once text was sent', async () => {
  const backup = scripted([ANSWER]);
  const { model } = scripted(
    [{ text: ANSWER, fault: 'error-event', afterChunks: 1 }],
    [fallbackMiddleware([backup.model]), retrying],
    'anthropic',
  );
  const onError = vi.fn();
  await expect(streamText({ ...AGENT, model, onError }).text).rejects.toThrow();
  expect(onError).toHaveBeenCalledOnce();
  expect(backup.requests).toEqual([]);
});

it('refuses bad arguments where they are given', () => {
  expect(() => fallbackMiddleware([])).toThrow(/non-empty array/);
  expect(() => fallbackMiddleware([{} as never])).toThrow(
    /backups\[0\] must be an AI SDK language model/,
  );
  expect(() => retryMiddleware({ maxRetries: 1 } as never)).toThrow(/maxRetries/);
});

describe.each(['pipeUIMessageStreamToResponse', 'pipeTextStreamToResponse'] as const)(
  '%s',
  (pipe) => {
    async function piping(script: Script) {
      const backup = scripted(() => ({ status: 503 }), retrying).model;
      const { model } = scripted(script, [
        repairMiddleware(),
        fallbackMiddleware([backup]),
        retrying,
      ]);
      const onError = vi.fn();
      const result = streamText({ ...AGENT, model, tools: refundTool().tools, onError });
      let piped: Promise<unknown> | undefined;
      const server = await listen((_request, response) => {
        piped = result[pipe](response).catch((error) => error);
      });
      const body = await (await fetch(server.url)).text();
      await server.close();
      expect(onError).toHaveBeenCalledOnce();
      if (pipe === 'pipeUIMessageStreamToResponse') expect(body).toContain('"type":"error"');
      await expect(result.text).rejects.toBe(onError.mock.lastCall?.[0].error);
      return piped;
    }

    it.each<[string, Script]>([
      ['a 401', [{ status: 401 }]],
      ['an outage', () => ({ status: 503 })],
      ['an overload in every stream', () => ({ fault: 'error-event' })],
      ['a 401 after a tool call', [CALL_REFUND, { status: 401 }]],
      [
        'a stream that ends inside a tool call',
        [{ ...CALL_REFUND, fault: 'end-early', afterChunks: 2 }],
      ],
    ])('does not reject on %s, since no text was sent', async (_name, script) => {
      expect(await piping(script)).toBeUndefined();
    });

    it.each<[string, Script]>([
      ['this step', [{ text: ANSWER, fault: 'error-event', afterChunks: 1 }]],
      ['an earlier step', [{ ...CALL_REFUND, text: 'One moment.' }, { status: 401 }]],
    ])('rejects after the text of %s', async (_name, script) => {
      expect(await piping(script)).toBeInstanceOf(Error);
    });
  },
);

it.each([[[]], [[repairMiddleware()]]])(
  'runs no tool of a stream that fails after the call',
  async (outer) => {
    const parts = [
      { type: 'tool-call', toolCallId: '1', toolName: 'refund', input: JSON.stringify(REFUND) },
      { type: 'error', error: new Error('Overloaded.') },
    ] as const;
    const mock = new MockLanguageModelV4({
      doStream: { stream: simulateReadableStream({ chunks: [...parts] }) },
    });
    const model = wrapLanguageModel({ model: mock, middleware: [...outer, retrying] });
    const { tools, execute } = refundTool();
    await expect(streamText({ ...AGENT, model, tools }).text).rejects.toThrow('Overloaded.');
    expect(execute).not.toHaveBeenCalled();
    expect(mock.doStreamCalls).toHaveLength(1);
  },
);
