import { collectStream, type Provider, type ProviderStreamSource } from '@agentrig/providers';
import { classifyError } from '@agentrig/retry';
import { expect, it } from 'vitest';

const tooFast = new Response('{"error":{"message":"Slow down."}}', {
  status: 429,
  headers: { 'retry-after': '3' },
});

it.each<[string, Provider, ProviderStreamSource, object]>([
  [
    'an overload',
    'anthropic',
    [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }],
    { kind: 'overloaded', retryable: true },
  ],
  [
    'a bad request',
    'anthropic',
    [{ type: 'error', error: { type: 'invalid_request_error', message: 'Bad.' } }],
    { retryable: false },
  ],
  [
    'a spent quota',
    'openai-responses',
    [
      {
        type: 'response.failed',
        response: { error: { code: 'insufficient_quota', message: 'Spent.' } },
      },
    ],
    { kind: 'quota', retryable: false },
  ],
  [
    'an outage',
    'gemini',
    [{ error: { code: 503, status: 'UNAVAILABLE', message: 'Later.' } }],
    { kind: 'overloaded', retryable: true },
  ],
  [
    'throttling',
    'bedrock',
    [{ throttlingException: { message: 'Wait.' } }],
    { kind: 'rate_limit', retryable: true },
  ],
  [
    'an invalid input',
    'bedrock',
    [{ validationException: { message: 'Bad.' } }],
    { retryable: false },
  ],
  ['a failed response', 'openai', tooFast, { kind: 'rate_limit', retryAfterMs: 3000 }],
  ['an early end', 'openai', [{ choices: [{ delta: { content: 'a' } }] }], { retryable: true }],
  ['the wrong format', 'gemini', [{ choices: [] }], { retryable: false }],
])('retry understands %s in a stream of %s', async (_, provider, source, expected) => {
  expect(await collectStream(provider, source).catch(classifyError)).toMatchObject(expected);
});
