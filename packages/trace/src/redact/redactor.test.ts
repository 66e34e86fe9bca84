import { expect, test } from 'vitest';
import { inMemory } from '../scratch.test-support.js';

const filler = 'a1B2'.repeat(9);

test.each([
  [`Incorrect API key provided: sk-proj-${filler}.`, 'Incorrect API key provided: [REDACTED].'],
  [`/v1?key=AIza${filler}&alt=sse`, '/v1?key=[REDACTED]&alt=sse'],
  [`Authorization: Bearer ${filler}`, 'Authorization: Bearer [REDACTED]'],
  ['redis://user:p@ss@localhost/0', 'redis://user:[REDACTED]@localhost/0'],
  ['{"password":"a \\" b","max_tokens":5}', '{"password":"[REDACTED]","max_tokens":5}'],
  ['{"a":"{\\"apiKey\\":\\"x\\"}"}', '{"a":"{\\"apiKey\\":\\"[REDACTED]\\"}"}'],
  ['DB_PASSWORD=hunter2 failed', 'DB_PASSWORD=[REDACTED] failed'],
])('hides the secret in %s, and hiding twice changes nothing', (text, safe) => {
  const { tracer, sink } = inMemory();
  tracer.startSpan('s', { text, safe }).fail(new Error(text));
  expect(sink.records[0]).toMatchObject({ text: safe, safe, error: { message: safe } });
});

test('hides secret keys and your own rules, but no counts or prose', () => {
  const { tracer, sink } = inMemory({ redact: ['ssn', /\d{4}-\d{4}/] });
  const kept = {
    input_tokens: 5,
    time_to_first_token: 3,
    note: 'task-1234567890123456789 password: reset it',
  };
  tracer.event('e', {
    ...kept,
    SSN: 1,
    card: 'no 1234-5678',
    headers: new Headers({ 'x-api-key': 'k' }),
  });
  expect(sink.lines[0]).toMatchObject({
    ...kept,
    SSN: '[REDACTED]',
    card: 'no [REDACTED]',
    headers: { 'x-api-key': '[REDACTED]' },
  });
});
