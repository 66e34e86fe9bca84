import { gzipSync } from 'node:zlib';
import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import type { ModelLayer, ModelOutcome, ModelRequest } from '@agentrig/internal/model-layer';
import { listen } from '@agentrig/internal/testing/serve';
import { layeredFetch } from '@agentrig/providers/internal';
import { scriptedModel } from '@agentrig/providers/testing';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const BASE = 'http://127.0.0.1:9';
const CHAT = `${BASE}/v1/chat/completions`;
const messages = [{ role: 'user', content: 'Grüße 👋' }];
const request = { model: 'm', messages };
const text = 'Schöne Grüße 👋 zurück.';

/** A layer that notes what it is shown, and passes every reply through its codec as a replay would. */
function observing(fetch?: LayeredFetch, { attempts = 1, replays = false } = {}) {
  const seen = { calls: [] as ModelRequest[], outcomes: [] as ModelOutcome[], isWhole: false };
  const layer: ModelLayer = {
    async call(call, send) {
      seen.calls.push(call);
      for (let attempt = 1; attempt < attempts; attempt++) await send(call.signal);
      const reply = await send(call.signal);
      seen.outcomes.push(call.outcomeOf(reply));
      return replays && call.codec ? call.codec.decode(call.codec.encode(reply)) : reply;
    },
    async *stream(call, open) {
      seen.calls.push(call);
      const chunks = [];
      for await (const live of await open(call.signal)) {
        const chunk = replays && call.codec ? call.codec.decode(call.codec.encode(live)) : live;
        chunks.push(chunk);
        seen.isWhole ||= call.isFinal?.(chunk) ?? false;
        yield chunk;
      }
      seen.outcomes.push(call.outcomeOf(chunks));
    },
  };
  return Object.assign(seen, { fetch: layeredFetch(layer, { fetch }) });
}

function post(body: object): RequestInit {
  return { method: 'POST', body: JSON.stringify(body) };
}

function inPieces(bytes: Uint8Array, sizes: number[]): Response {
  const pieces: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += pieces.at(-1)?.length ?? 0) {
    pieces.push(bytes.subarray(start, start + (sizes[pieces.length % sizes.length] ?? 1)));
  }
  return new Response(ReadableStream.from(pieces));
}

async function bytesOf(response: Promise<Response>): Promise<Buffer> {
  return Buffer.from(await (await response).arrayBuffer());
}

const STREAMS = [
  '/v1/chat/completions',
  '/v1/responses',
  '/v1/messages',
  '/v1beta/models/m:streamGenerateContent?alt=sse',
  '/model/m/converse-stream',
  '/api/chat',
];

describe.each(STREAMS)('a stream from %s', (path) => {
  const streamed = post({ ...request, stream: true, stream_options: { include_usage: true } });
  const usage = { inputTokens: 12, outputTokens: 7 };
  const script = [{ text, toolCalls: [{ name: 'refund' }], usage }];
  const lineEnds = /converse|api\/chat/.test(path) ? ['\n'] : ['\n', '\r\n', '\r'];

  it('keeps every byte, and is read alike however it is cut', async () => {
    const sent = await bytesOf(scriptedModel(script)(BASE + path, streamed));
    const sizes = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 });
    const property = fc.asyncProperty(
      sizes,
      fc.constantFrom(...lineEnds),
      fc.boolean(),
      async (sizes, lineEnd, replays) => {
        const bytes = Buffer.from(sent.toString('latin1').replaceAll('\n', lineEnd), 'latin1');
        const seen = observing(async () => inPieces(bytes, sizes), { replays });

        expect((await bytesOf(seen.fetch(BASE + path, streamed))).equals(bytes)).toBe(true);
        expect(seen).toMatchObject({
          isWhole: true,
          outcomes: [{ usage, calledTools: ['refund'] }],
        });
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 30 });
  });

  it('is not whole, and has no usage, when cut short', async () => {
    const seen = observing(scriptedModel([{ text, usage, fault: 'end-early', afterChunks: 2 }]));
    await bytesOf(seen.fetch(BASE + path, streamed));

    expect(seen).toMatchObject({ isWhole: false, outcomes: [{ usage: undefined }] });
    expect(seen.outcomes[0]?.output).toMatch(/^Sch/);
  });
});

it('is not whole while one of two choices is unfinished, even after [DONE]', async () => {
  const choices = [
    { index: 0, delta: { content: 'A' }, finish_reason: 'stop' },
    { index: 1, delta: { content: 'B' } },
  ];
  const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  const seen = observing(async () => new Response(`${events.join('')}data: [DONE]\n\n`));
  await bytesOf(seen.fetch(CHAT, post({ ...request, stream: true })));
  expect(seen.isWhole).toBe(false);
});

it('passes on any JSON that a model answers with', async () => {
  const key = fc.constantFrom(
    ...'choices message delta tool_calls function content output candidates parts functionCall toolUse usage type name done role'.split(
      ' ',
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6, depthSize: 'xlarge' },
      fc.constantFrom(null, 1, -1, true, '', 'tool_use', 'message', 'function_call', 'assistant'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 5 }),
    ),
  }));
  const paths = fc.constantFrom(...STREAMS, '/model/m/converse', '/models/m:generateContent');
  const property = fc.asyncProperty(paths, fc.boolean(), value, async (path, stream, json) => {
    const isEvent = path.includes('alt=sse') || (stream && path.startsWith('/v1/'));
    const sent = isEvent ? `data: ${JSON.stringify(json)}\n\n` : JSON.stringify(json);
    const { fetch } = observing(async () => new Response(sent));
    expect(await (await fetch(BASE + path, post({ ...request, stream }))).text()).toBe(sent);
  });
  await fc.assert(property, { seed: 8, numRuns: 500 });
});

describe('a request', () => {
  const json = JSON.stringify(request);
  const bytes = new TextEncoder().encode(json);
  const init = (body: RequestInit['body']): RequestInit => ({
    method: 'POST',
    body,
    duplex: 'half',
  });

  it.each<[string, () => Parameters<LayeredFetch>]>([
    ['text', () => [new URL(CHAT), init(json)]],
    ['bytes', () => [CHAT, init(Buffer.from(`padding${json}`).subarray(7))]],
    ['an ArrayBuffer', () => [CHAT, init(bytes.buffer)]],
    ['a blob', () => [CHAT, init(new Blob([json]))]],
    ['a stream', () => [CHAT, init(new Blob([json]).stream())]],
    ['a Request', () => [new Request(CHAT, init(new Blob([json]).stream()))]],
    ['a Request with an overriding body', () => [new Request(CHAT, init('old')), { body: json }]],
  ])('as %s is understood and can be sent twice', async (_, given) => {
    const model = scriptedModel([text, text]);
    const seen = observing(model, { attempts: 2 });
    await seen.fetch(...given());

    expect(seen.calls).toMatchObject([{ model: 'm', messages }]);
    expect(model.requests).toMatchObject([{ body: request }, { body: request }]);
  });

  it("keeps a runtime's own options", async () => {
    const fetch = vi.fn(scriptedModel([text]));
    const options = { ...post(request), proxy: 'http://127.0.0.1:3128' };
    await observing(fetch).fetch(CHAT, options);
    expect(fetch).toHaveBeenCalledWith(CHAT, expect.objectContaining(options));
  });

  it("honors a Request's own signal, dropping what is unread", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const { fetch } = observing(scriptedModel([{ text, fault: 'stall', afterChunks: 1 }]));
    const response = await fetch(
      new Request(CHAT, { ...post({ ...request, stream: true }), signal }),
    );
    controller.abort('enough');
    await expect(response.body?.getReader().read()).rejects.toBe('enough');
  });

  it.each([
    ['/v1/chat/completions', [{ function: { name: 'a' } }, { custom: { name: 'b' } }]],
    [
      '/v1/responses',
      [{ name: 'a' }, { type: 'web_search' }, { name: 'crm', tools: [{ name: 'b' }] }],
    ],
    [
      '/v1/messages',
      [
        { name: 'a' },
        { type: 'bash_20250124', name: 'b' },
        { type: 'web_search_20250305', name: 'c' },
      ],
    ],
    [
      '/models/m:generateContent',
      [{ functionDeclarations: [{ name: 'a' }, { name: 'b' }] }, { googleSearch: {} }],
    ],
    [
      '/model/m/converse',
      [{ toolSpec: { name: 'a' } }, { toolSpec: { name: 'b' } }, { cachePoint: {} }],
    ],
    ['/api/chat', [{ function: { name: 'a' } }, { function: { name: 'b' } }]],
  ])('to %s offers the tools that the application runs', async (path, tools) => {
    const seen = observing(async () => Response.json({}));
    await seen.fetch(
      BASE + path,
      post({ ...request, stream: false, tools, toolConfig: { tools } }),
    );
    expect(seen.calls).toMatchObject([{ toolNames: ['a', 'b'], specs: tools }]);
  });

  it('for Claude on Vertex AI is a chat call', async () => {
    const seen = observing(async () => Response.json({}));
    const body = { anthropic_version: 'vertex-2023-10-16', messages, max_tokens: 9 };
    await seen.fetch(`${BASE}/v1/publishers/anthropic/models/claude@1:rawPredict`, post(body));
    expect(seen.calls).toMatchObject([{ model: 'claude@1', vendor: 'google', maxOutputTokens: 9 }]);
  });
});

describe('a response', () => {
  it.each([
    [200, false],
    [200, true],
    [429, false],
  ])('of %i (stream: %s) has headers that fit its decoded body', async (status, stream) => {
    const sent = stream ? 'data: [DONE]\n\n' : JSON.stringify({ text: text.repeat(20) });
    const { url, close } = await listen((incoming, outgoing) => {
      if (incoming.url?.startsWith('/old')) {
        outgoing.writeHead(307, { location: '/v1/chat/completions' }).end();
        return;
      }
      const zipped = gzipSync(sent);
      const headers = { 'content-encoding': 'gzip', 'content-length': zipped.length };
      outgoing
        .writeHead(status, 'As sent', { ...headers, 'set-cookie': ['a=1', 'b=2'] })
        .end(zipped);
    });
    onTestFinished(close);
    const response = await observing().fetch(
      `${url}/old/chat/completions`,
      post({ ...request, stream }),
    );

    const head = {
      status,
      statusText: 'As sent',
      url: `${url}/v1/chat/completions`,
      redirected: true,
    };
    expect(response).toMatchObject(head);
    expect(response.clone()).toMatchObject(head);
    expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
    expect(response.headers.has('content-encoding')).toBe(false);
    expect(response.headers.has('x-should-retry')).toBe(false);
    expect(response.headers.get('content-length')).toBe(
      stream ? null : `${Buffer.byteLength(sent)}`,
    );
    expect(await response.text()).toBe(sent);
  });

  it("meters Gemini's stream as one JSON array", async () => {
    const usageMetadata = { promptTokenCount: 3, candidatesTokenCount: 2 };
    const candidates = [{ content: { parts: [{ text }] }, finishReason: 'STOP' }];
    const seen = observing(async () => Response.json([{ candidates, usageMetadata }]));
    await seen.fetch(`${BASE}/models/m:streamGenerateContent`, post({}));
    expect(seen.outcomes).toMatchObject([{ usage: { inputTokens: 3, outputTokens: 2 } }]);
  });
});

it('refuses what is no layer and no fetch', () => {
  const layer: ModelLayer = { call: vi.fn(), stream: vi.fn() };
  expect(() => layeredFetch(fetch as never)).toThrow(/layer must be/);
  expect(() => layeredFetch(layer, { fetch: {} as never })).toThrow(/fetch must be a function/);
  expect(() => layeredFetch(layer, { fecth: fetch } as never)).toThrow(/no option "fecth"/);
});
