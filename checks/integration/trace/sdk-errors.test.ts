import { classifyError } from '@agentrig/retry';
import { memorySink, Tracer } from '@agentrig/trace';
import { loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import Anthropic from '@anthropic-ai/sdk';
import { APICallError } from 'ai';
import OpenAI from 'openai';
import { expect, test } from 'vitest';

async function replayed(error: unknown): Promise<unknown> {
  const sink = memorySink();
  const call = { kind: 'model', name: 'm', input: 1 };
  await new Recorder(new Tracer(sink)).call(call, () => Promise.reject(error)).catch(() => {});
  const recording = await loadRecording(JSON.parse(JSON.stringify(sink.lines)));
  return new Replayer(recording).call(call).catch((caught) => caught);
}

const headers = new Headers({ 'retry-after': '3' });
const unavailable = new APICallError({
  message: 'Unavailable',
  url: 'http://127.0.0.1/',
  requestBodyValues: {},
  statusCode: 503,
});

test.each([
  [
    'a rate limit',
    OpenAI.APIError.generate(429, { error: { message: 'Slow down' } }, undefined, headers),
  ],
  [
    'a spent quota',
    OpenAI.APIError.generate(429, { error: { code: 'insufficient_quota' } }, undefined, headers),
  ],
  ['a timeout', new OpenAI.APIConnectionTimeoutError()],
  ['an abort', new OpenAI.APIUserAbortError()],
  [
    'an overload',
    Anthropic.APIError.generate(529, { error: { type: 'overloaded_error' } }, undefined, headers),
  ],
  [
    'a reset',
    new TypeError('fetch failed', {
      cause: Object.assign(new Error('reset'), { code: 'ECONNRESET' }),
    }),
  ],
  ["the AI SDK's error", unavailable],
])('%s is classified in a replay as it was live', async (_, error) => {
  expect(classifyError(await replayed(error))).toEqual(classifyError(error));
});

test('the AI SDK knows its replayed error', async () => {
  expect(APICallError.isInstance(await replayed(unavailable))).toBe(true);
});
