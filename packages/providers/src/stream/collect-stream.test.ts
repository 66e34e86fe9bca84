import {
  collectStream,
  extractText,
  IncompleteResponseError,
  type Provider,
  ProviderReportedError,
  ResponseShapeError,
} from '@agentrig/providers';
import { scriptedModel } from '@agentrig/providers/testing';
import { describe, expect, it, vi } from 'vitest';
import { chat, gemini } from '../responses.test-support.js';

const TEXT = 'Grüße aus 東京 🎉, and a line\nmore';
const sse = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
const answer = sse({ choices: [{ delta: { content: 'a' }, finish_reason: 'stop' }] });

describe.each<[Provider, string]>([
  ['openai', '/chat/completions'],
  ['openai-responses', '/responses'],
  ['anthropic', '/messages'],
  ['gemini', '/models/m:streamGenerateContent?alt=sse'],
  ['bedrock', '/model/m/converse-stream'],
  ['ollama', '/api/chat'],
])('the raw body of %s', (provider, path) => {
  const request = (step: object) =>
    scriptedModel(['status' in step ? step : { text: TEXT, ...step }])(`http://127.0.0.1${path}`, {
      method: 'POST',
      body: JSON.stringify({ model: 'm', messages: [], stream: true }),
    });
  const bytes = async () => new Uint8Array(await (await request({})).arrayBuffer());

  it('reads the same as a Response, whole, and byte by byte', async () => {
    const body = await bytes();
    for (const source of [
      await request({}),
      body,
      Array.from(body, (byte) => Uint8Array.of(byte)),
    ]) {
      expect(extractText(provider, await collectStream(provider, source))).toBe(TEXT);
    }
  });

  it('gives the whole text or an error, wherever it is cut', async () => {
    const body = await bytes();
    for (let length = 0; length < body.length; length += 7) {
      const outcome = await collectStream(provider, body.subarray(0, length)).then(
        (response) => extractText(provider, response),
        (error) => IncompleteResponseError.find(error)?.retryable,
      );
      expect([TEXT, true]).toContain(outcome);
    }
  });

  it('rejects on an error event, and on a failed request', async () => {
    await expect(
      collectStream(provider, await request({ fault: 'error-event', afterChunks: 1 })),
    ).rejects.toThrow(ProviderReportedError);
    const error = await collectStream(
      provider,
      await request({ status: 429, headers: { 'retry-after': '3' } }),
    ).catch(ProviderReportedError.find);
    expect(error).toMatchObject({ status: 429 });
    expect((error as ProviderReportedError).headers?.get('retry-after')).toBe('3');
  });
});

it.each([
  ['a byte order mark', new TextEncoder().encode(`\uFEFF${answer}`)],
  ['CRLF', answer.replaceAll('\n', '\r\n')],
  ['comments and [DONE]', `: processing\n\n${answer}data: [DONE]\n\n`],
  ['no last blank line', answer.trim()],
])('reads events with %s', async (_, body) => {
  expect(extractText('openai', await collectStream('openai', body))).toBe('a');
});

it("reads Gemini's JSON array", async () => {
  const body = JSON.stringify([gemini([{ text: 'a' }], null), gemini([{ text: 'b' }])], null, 2);
  expect(extractText('gemini', await collectStream('gemini', body))).toBe('ab');
});

const error = { message: 'Busy' };

it.each<[Provider, object | string, unknown]>([
  ['openai', { error }, error],
  ['openai', { choices: [], x_groq: { error: 'over_capacity' } }, 'over_capacity'],
  ['openai', { choices: [{ delta: {}, finish_reason: 'error', error }] }, error],
  ['openai', 'event: error\ndata: {"message":"Busy"}\n\n', error],
  ['openai-responses', { type: 'response.failed', response: { error } }, error],
  [
    'openai-responses',
    { type: 'error', code: 'server_error' },
    { type: 'error', code: 'server_error' },
  ],
  ['anthropic', { type: 'error', error }, error],
  ['gemini', sse(gemini([{ text: 'a' }], null)) + JSON.stringify({ error }, null, 2), error],
  ['bedrock', { throttlingException: error }, { name: 'ThrottlingException', ...error }],
  ['ollama', { error: 'Busy' }, 'Busy'],
])(
  'keeps the error of %s %j as its cause, and leaves retrying to it',
  async (provider, chunk, cause) => {
    await expect(collectStream(provider, [chunk])).rejects.toMatchObject({
      code: 'AGENTRIG_PROVIDER_REPORTED',
      cause,
      retryable: undefined,
    });
  },
);

it('tells what a broken stream had used', async () => {
  const start = {
    type: 'message_start',
    message: { usage: { input_tokens: 9, output_tokens: 1 } },
  };
  for (const chunks of [[start], [start, { type: 'error', error }]]) {
    await expect(collectStream('anthropic', chunks)).rejects.toMatchObject({
      usage: { inputTokens: 9, outputTokens: 1 },
    });
  }
});

it.each([
  ['nothing', ''],
  [
    '[DONE] with no finish reason',
    `${sse({ choices: [{ delta: { content: 'a' } }] })}data: [DONE]\n\n`,
  ],
  ['a garbled event', `data: {"choi\n\n${answer}`],
])('takes %s for an incomplete response', async (_, body) => {
  await expect(collectStream('openai', body)).rejects.toThrow(IncompleteResponseError);
});

it('says what a wrong source looks like', async () => {
  await expect(collectStream('anthropic', answer)).rejects.toMatchObject({ looksLike: 'openai' });
  await expect(collectStream('openai', Response.json(chat({})))).rejects.toThrow(
    ResponseShapeError,
  );
  await expect(collectStream('openai', chat({}) as never)).rejects.toThrow('readResponse');
  await expect(collectStream('openai', Promise.resolve([]) as never)).rejects.toThrow('await');
});

it('cancels the body after an error event, also where streams are not iterable', async () => {
  const cancel = vi.fn();
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(sse({ error })),
    cancel,
  });
  await expect(
    collectStream('openai', { getReader: () => body.getReader() } as ReadableStream),
  ).rejects.toThrow('Busy');
  expect(cancel).toHaveBeenCalledOnce();
});
