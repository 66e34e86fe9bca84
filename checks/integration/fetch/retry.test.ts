import { serve } from '@agentrig/internal/testing/serve';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import {
  AttemptTimeoutError,
  classifyError,
  RetryExhaustedError,
  TruncatedStreamError,
} from '@agentrig/retry';
import { type RetryFetchOptions, retryFetch } from '@agentrig/retry/fetch';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  anthropic,
  CALLS,
  CLIENTS,
  chatBody,
  failureOf,
  openai,
  readAll,
  stainless,
} from './clients.test-support.js';
import { STALL_MS, skippingStalls } from './stalls.test-support.js';

const text = 'The refund of 25 € is on its way to you.';
const body = chatBody(openai.model);

function retrying(script: Script, options?: RetryFetchOptions) {
  const model = scriptedModel(script);
  const waits: number[] = [];
  const fetch = retryFetch({ fetch: model, sleep: (ms) => waits.push(ms), ...options });
  return { fetch, waits, requests: model.requests };
}

describe.each(CALLS)('$title', ({ call, isOwnError }) => {
  it('says so when every attempt times out', async () => {
    const fetch = retryFetch({
      fetch: () => new Promise(() => {}),
      attemptTimeoutMs: 1,
      baseDelayMs: 0,
    });
    const error = await failureOf(call({ fetch }));
    expect(RetryExhaustedError.find(error)?.attempts).toBe(3);
    expect(AttemptTimeoutError.find(error)).toBeDefined();
  });

  it('recovers over a real socket, and waits as long as it is told', async () => {
    const model = scriptedModel([
      { status: 429, headers: { 'retry-after': '7' } },
      { status: 503 },
      { text, fault: 'disconnect' },
      { text, fault: 'error-event' },
      text,
    ]);
    const { url, close } = await serve(model);
    onTestFinished(close);
    const waits: number[] = [];
    const fetch = retryFetch({ maxAttempts: 5, sleep: (ms) => waits.push(ms) });

    expect(await call({ fetch, url })).toBe(text);
    expect(waits[0]).toBeGreaterThanOrEqual(7000);
    expect(new Set(model.requests.map(({ body }) => JSON.stringify(body))).size).toBe(1);
  });

  it('retries an answer that ends before any content', async () => {
    expect(await call(retrying([{ text, fault: 'end-early' }, text]))).toBe(text);
  });

  it.each([
    [400, 1],
    [503, 3],
  ])('gives the client a %i after %i requests, as it would have seen it', async (status, count) => {
    const script = () => ({ status, message: 'No.' });
    const rigged = retrying(script);
    const error = await failureOf(call(rigged));
    const bare = await failureOf(call({ fetch: scriptedModel(script) }));

    expect(isOwnError(error)).toBe(true);
    expect(Object.getPrototypeOf(error)).toBe(Object.getPrototypeOf(bare));
    expect(String(error)).toBe(String(bare));
    expect(rigged.requests).toHaveLength(count);
  });
});

describe.each(CLIENTS)('a stream from $name', (client) => {
  it('is retried when it stalls before content', async () => {
    const rigged = retrying([{ text, fault: 'stall' }, text], { stallMs: STALL_MS });
    expect(await skippingStalls(() => readAll(client.stream(rigged)))).toEqual({ text });
  });

  it.each([
    ['stall', AttemptTimeoutError.find],
    ['end-early', TruncatedStreamError.find],
    ['disconnect', (error: unknown) => classifyError(error).kind === 'transient'],
    ['error-event', client.isOwnError],
  ] as const)('fails after content on %s, and is not sent again', async (fault, isExpected) => {
    const rigged = retrying([{ text, fault, afterChunks: 2 }], { stallMs: STALL_MS });
    const read = await skippingStalls(() => readAll(client.stream(rigged)));

    expect(read.text).not.toBe('');
    expect(text.startsWith(read.text)).toBe(true);
    expect(isExpected(read.error), String(read.error)).toBeTruthy();
    expect(rigged.requests).toHaveLength(1);
  });

  it("raises the client's own error when every attempt reports an overload", async () => {
    const rigged = retrying(() => ({ text, fault: 'error-event' }));
    const { error } = await readAll(client.stream(rigged));

    expect(client.isOwnError(error), String(error)).toBe(true);
    expect(rigged.requests).toHaveLength(3);
  });
});

describe('a final failure', () => {
  it.each([openai, anthropic])('is not resent by $name with its retries on', async (client) => {
    const rigged = retrying(() => ({ status: 503 }));
    const error = await failureOf(client.ask({ ...rigged, retries: 2 }));

    expect(rigged.requests).toHaveLength(3);
    expect(RetryExhaustedError.find(error)).toMatchObject({ reason: 'max_attempts', attempts: 3 });
  });

  it('keeps its request id and code', async () => {
    const headers = { 'x-request-id': 'req_7' };
    const rigged = retrying([{ status: 429, code: 'insufficient_quota', headers }]);
    const error = await failureOf(openai.ask({ ...rigged, retries: 2 }));

    expect(error).toBeInstanceOf(OpenAI.RateLimitError);
    expect(error).toMatchObject({ requestID: 'req_7', code: 'insufficient_quota' });
    expect(classifyError(error)).toMatchObject({ kind: 'quota', retryable: false });
    expect(rigged.requests).toHaveLength(1);
  });

  it("is the client's connection error when nothing ever answered", async () => {
    const error = await failureOf(openai.ask(retrying(() => ({ fault: 'disconnect' }))));
    expect(error).toBeInstanceOf(OpenAI.APIConnectionError);
    expect(RetryExhaustedError.find(error)?.attempts).toBe(3);
  });

  it("is not mistaken for another request's, when that is the reason for an abort", async () => {
    const earlier = await failureOf(openai.ask(retrying([{ status: 401 }])));
    const error = await failureOf(openai.ask(retrying([], { signal: AbortSignal.abort(earlier) })));
    expect(error).toBeInstanceOf(OpenAI.APIConnectionError);
    expect(error).toHaveProperty('cause', earlier);
  });

  it("is a refusal when the throttle's breaker is open", async () => {
    const acquire = vi.fn(async () => ({ refused: 'circuit_open' as const }));
    const rigged = retrying([], { throttle: { acquire, allowRetry: () => true } });
    const error = await failureOf(openai.ask({ ...rigged, retries: 2 }));

    expect(RetryExhaustedError.find(error)?.reason).toBe('circuit_open');
    expect(acquire).toHaveBeenCalledOnce();
  });

  it("is read through a gateway's 200", async () => {
    const replies = [Response.json({ error: { code: 502, message: 'Upstream error' } })];
    const model = scriptedModel([text]);
    const fetch = retryFetch({
      baseDelayMs: 0,
      fetch: async (...args) => replies.pop() ?? model(...args),
    });
    expect(await openai.ask({ fetch })).toBe(text);
  });
});

describe("the client's own controls", () => {
  it.each([false, true])('times out and ends the retries (stream: %s)', async (stream) => {
    const rigged = retrying(() => ({ text, fault: 'stall' }));
    const client = new OpenAI({ ...stainless(rigged), timeout: 50 });
    const error = await failureOf(client.chat.completions.create({ ...body, stream }));

    expect(error).toBeInstanceOf(OpenAI.APIConnectionTimeoutError);
    expect(rigged.requests.length).toBeLessThanOrEqual(1);
  });

  it('aborts during a wait', async () => {
    const controller = new AbortController();
    const rigged = retrying([{ status: 429, headers: { 'retry-after': '50' } }], {
      sleep: undefined,
      onEvent: () => controller.abort(),
    });
    const { messages } = new Anthropic(stainless(rigged));
    const error = await failureOf(messages.create(body, { signal: controller.signal }));
    expect(error).toBeInstanceOf(Anthropic.APIUserAbortError);
  });

  it('hangs up when the reader leaves', async () => {
    const model = scriptedModel([{ text, fault: 'stall', afterChunks: 2 }]);
    const hungUp = vi.fn();
    const { url, close } = await serve((request) => {
      // A request's signal stops working once the request is collected.
      onTestFinished(() => void request);
      request.signal.addEventListener('abort', hungUp);
      return model(request);
    });
    onTestFinished(close);

    for await (const piece of openai.stream({ fetch: retryFetch(), url })) if (piece) break;
    await vi.waitFor(() => expect(hungUp).toHaveBeenCalled(), 30_000);
  });

  it("does not take the policy's abort for the end of the answer", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const rigged = retrying([{ text, fault: 'stall', afterChunks: 2 }], { signal });
    const reading = async () => {
      for await (const piece of openai.stream(rigged)) if (piece) controller.abort();
    };
    expect(await failureOf(reading())).toMatchObject({ cause: signal.reason });
  });

  it('keeps the stream helpers working', async () => {
    const toolCalls = [{ name: 'refund', arguments: { orderId: 'A1' } }];
    const script = [
      { text, fault: 'error-event' as const },
      { text, toolCalls },
    ];
    const chat = new OpenAI(stainless(retrying(script))).chat.completions.stream(body);
    const messages = new Anthropic(stainless(retrying(script))).messages.stream(body);

    expect(await chat.finalMessage()).toMatchObject({
      content: text,
      tool_calls: [{ function: { arguments: '{"orderId":"A1"}' } }],
    });
    expect((await messages.finalMessage()).content).toMatchObject([
      { text },
      { input: { orderId: 'A1' } },
    ]);
  });
});
