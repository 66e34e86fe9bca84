import { collectStream } from '@agentrig/providers';
import { classifyError } from '@agentrig/retry';
import { expect, it } from 'vitest';
import { thrownBy } from './clients.js';

const start = { type: 'message_start', message: { id: 'm', role: 'assistant', content: [] } };
const failure = (type: string, message: string): object => ({
  type: 'error',
  error: { type, message },
});

it.each([
  { chunks: [start], kind: 'transient', retryable: true },
  {
    chunks: [start, failure('overloaded_error', 'Overloaded')],
    kind: 'overloaded',
    retryable: true,
  },
  {
    chunks: [start, failure('invalid_request_error', 'Bad')],
    kind: 'invalid_request',
    retryable: false,
  },
])('reads the $kind that collectStream throws', async ({ chunks, ...expected }) => {
  expect(classifyError(await thrownBy(collectStream('anthropic', chunks)))).toMatchObject(expected);
});
