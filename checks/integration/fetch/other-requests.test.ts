import { BudgetExceededError, CostTracker, priceUsage } from '@agentrig/cost';
import { costFetch } from '@agentrig/cost/fetch';
import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { serve } from '@agentrig/internal/testing/serve';
import { retryFetch } from '@agentrig/retry/fetch';
import { ReplayDivergenceError } from '@agentrig/trace/replay';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI, { toFile } from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { anthropic, chatBody, failureOf, google, stainless } from './clients.test-support.js';
import { recording } from './recording.test-support.js';

const BASE = 'http://127.0.0.1:9';
const EMBEDDING = {
  model: 'text-embedding-3-small',
  input: ['a', 'b'],
  encoding_format: 'float' as const,
};

/** Fails with each of `statuses` in turn, and then answers with `json`. */
function answering(json: object, ...statuses: number[]) {
  return vi.fn<LayeredFetch>(async (input) => {
    if (String(input).startsWith('data:')) return new Response();
    return Response.json(json, { status: statuses.shift() ?? 200 });
  });
}

function openai(fetch: LayeredFetch, url?: string): OpenAI {
  return new OpenAI(stainless({ fetch, url }));
}

async function upload(client: OpenAI): Promise<OpenAI.FileObject> {
  const file = await toFile(Buffer.from('{"a":1}\n'), 'batch.jsonl');
  return client.files.create({ file, purpose: 'batch' });
}

describe('retries', () => {
  it.each<[string, (fetch: LayeredFetch) => PromiseLike<unknown>]>([
    ['a list', (fetch) => openai(fetch).models.list()],
    ['embeddings', (fetch) => openai(fetch).embeddings.create(EMBEDDING)],
    [
      'a token count',
      (fetch) => new Anthropic(stainless({ fetch })).messages.countTokens(chatBody('m')),
    ],
    [
      "Google's token count",
      (fetch) => google({ fetch }).models.countTokens({ model: 'm', contents: 'a' }),
    ],
    [
      'a POST with a key',
      (fetch) => openai(fetch).post('/batches', { headers: { 'idempotency-key': 'k' } }),
    ],
  ])('send %s again after a 500', async (_, send) => {
    const fetch = answering({ data: [] }, 500);
    await send(retryFetch({ fetch, baseDelayMs: 0 }));
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  it('send an upload again after a 429, but not after a 500', async () => {
    const statuses = [429, 500];
    const received: string[] = [];
    const { url, close } = await serve(async (request) => {
      received.push(await new Response((await request.formData()).get('file')).text());
      return Response.json({}, { status: statuses.shift() });
    });
    onTestFinished(close);
    const client = openai(retryFetch({ baseDelayMs: 0 }), url).withOptions({ maxRetries: 2 });

    expect(await failureOf(upload(client))).toBeInstanceOf(OpenAI.InternalServerError);
    expect(received).toEqual(['{"a":1}\n', '{"a":1}\n']);
  });

  it.each([
    ['ECONNREFUSED', 3],
    ['ECONNRESET', 1],
  ])('send a new batch that fails with %s %i times', async (code, count) => {
    const fetch = vi.fn().mockRejectedValue(new TypeError('fetch failed', { cause: { code } }));
    await failureOf(openai(retryFetch({ fetch, baseDelayMs: 0 })).post('/batches', { body: {} }));
    expect(fetch).toHaveBeenCalledTimes(count);
  });

  it('hand over a download without waiting for its end', async () => {
    const endless = new Response(new ReadableStream(), {
      headers: { 'content-type': 'audio/mpeg' },
    });
    const { speech } = openai(retryFetch({ fetch: async () => endless })).audio;
    expect(await speech.create({ model: 'tts-1', voice: 'alloy', input: 'Hi' })).toBe(endless);
  });
});

describe('a budget', () => {
  it('pays for embeddings', async () => {
    const tracker = new CostTracker({ budgetUsd: 1 });
    const fetch = answering({ data: [], usage: { prompt_tokens: 9000, total_tokens: 9000 } });
    await openai(costFetch(tracker, { fetch })).embeddings.create(EMBEDDING);
    expect(tracker.totalCostUsd).toBe(
      priceUsage(EMBEDDING.model, { inputTokens: 9000, outputTokens: 0 }),
    );
  });

  it("estimates Google's embeddings, which report no usage", async () => {
    const onEvent = vi.fn();
    const fetch = costFetch(new CostTracker({ budgetUsd: 1, onEvent }), {
      fetch: answering({ embeddings: [] }),
    });
    const model = 'gemini-embedding-001';
    await google({ fetch }).models.embedContent({ model, contents: 'word '.repeat(1000) });

    const inputTokens = expect.toSatisfy((tokens) => tokens > 900 && tokens < 1500);
    expect(onEvent.mock.calls).toMatchObject([
      [{ model, estimated: true, inputTokens, outputTokens: 0 }],
    ]);
  });

  it('refuses embeddings when it is spent, but not what is free', async () => {
    const tracker = new CostTracker({ budgetUsd: 0 });
    const fetch = costFetch(tracker, { fetch: answering({ data: [], input_tokens: 4 }) });
    const { messages } = new Anthropic(stainless({ fetch }));

    expect(
      BudgetExceededError.find(await failureOf(openai(fetch).embeddings.create(EMBEDDING))),
    ).toBeDefined();
    expect(await messages.countTokens(chatBody(anthropic.model))).toMatchObject({
      input_tokens: 4,
    });
    expect((await openai(fetch).models.list()).data).toEqual([]);
    expect(tracker.byModel()).toEqual({});
  });
});

describe('a replay', () => {
  it('answers lists and uploads, which are no model calls', async () => {
    const run = recording(answering({ id: 'file-1', data: [{ id: 'm' }] }));
    const program = async (client: OpenAI) => [
      (await client.models.list()).data,
      await upload(client),
    ];
    const live = await program(openai(run.fetch));

    expect(run.spans()).toEqual([]);
    expect(run.spans('provider_request')).toMatchObject([
      { request: 'GET /models' },
      { request: 'POST /files' },
    ]);
    expect(await program(openai((await run.replay()).fetch, 'http://localhost:1234'))).toEqual(
      live,
    );
  });

  it('refuses a request that was not recorded', async () => {
    const run = recording(answering({}));
    await openai(run.fetch).files.delete('file-1');
    const error = await failureOf(openai((await run.replay()).fetch).files.delete('file-2'));
    expect(ReplayDivergenceError.find(error)?.call.name).toBe('DELETE /files/file-2');
  });

  it('says that a download was not recorded', async () => {
    const run = recording(async () => new Response('results'));
    const download = async (fetch: LayeredFetch) => (await openai(fetch).files.content('f')).text();

    expect(await download(run.fetch)).toBe('results');
    await expect(download((await run.replay()).fetch)).rejects.toThrow(/cannot be replayed/);
  });

  it('needs no credential, and the recording holds none even with redaction off', async () => {
    const headers = { 'x-goog-upload-url': `${BASE}/upload?key=SECRET&upload_id=7` };
    const run = recording(
      async (input) =>
        Response.json(String(input).endsWith('token') ? { value: 'SECRET' } : {}, { headers }),
      { redact: false },
    );
    await run.fetch(`${BASE}/v1beta/models?key=SECRET&pageToken=2`, {
      headers: { 'api-key': 'SECRET' },
    });
    await run.fetch(`${BASE}/models/m:generateContent?key=SECRET`, { method: 'POST', body: '{}' });
    await run.fetch(`${BASE}/v1/oauth/token`, { method: 'POST', body: '{"assertion":"SECRET"}' });
    expect(run.text()).not.toContain('SECRET');

    const { fetch } = await run.replay();
    expect((await fetch(`${BASE}/v1beta/models?key=other&pageToken=2`)).ok).toBe(true);
    await expect(fetch(`${BASE}/v1beta/models?pageToken=3`)).rejects.toThrow(ReplayDivergenceError);
  });
});

it('hangs up on a download that is aborted after its attempt has ended', async () => {
  const hungUp = vi.fn();
  const { url, close } = await serve((request) => {
    request.signal.addEventListener('abort', hungUp);
    const body = new ReadableStream({ start: (audio) => audio.enqueue(new Uint8Array(1)) });
    return new Response(body, { headers: { 'content-type': 'audio/mpeg', 'content-length': '9' } });
  });
  onTestFinished(close);
  const controller = new AbortController();
  const response = await retryFetch({ deadlineMs: 60_000 })(`${url}/speech`, {
    signal: controller.signal,
  });
  expect([response.url, response.headers.get('content-length')]).toEqual([`${url}/speech`, '9']);
  const reading = response.arrayBuffer();
  controller.abort();
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  await vi.waitFor(() => expect(hungUp).toHaveBeenCalled(), { timeout: 30_000 });
});
