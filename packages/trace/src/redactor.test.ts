import { Recorder } from '@agentrig/trace/replay';
import { expect, test } from 'vitest';
import { inMemory } from './scratch.test-support.js';

const filler = 'a1B2'.repeat(9);

test.each([
  [`Incorrect API key provided: sk-proj-${filler}.`, 'Incorrect API key provided: [REDACTED].'],
  [`/v1?key=AIza${filler}&alt=sse`, '/v1?key=[REDACTED]&alt=sse'],
  [`Authorization: Bearer ${filler}`, 'Authorization: Bearer [REDACTED]'],
  ['redis://user:p@ss@localhost/0', 'redis://user:[REDACTED]@localhost/0'],
  ['{"password":"a \\" b","max_tokens":5}', '{"password":"[REDACTED]","max_tokens":5}'],
  ['{"a":"{\\"apiKey\\":\\"x\\"}"}', '{"a":"{\\"apiKey\\":\\"[REDACTED]\\"}"}'],
  ['DB_PASSWORD=hunter2 failed', 'DB_PASSWORD=[REDACTED] failed'],
  [`Incorrect API key provided: ${filler}.`, 'Incorrect API key provided: [REDACTED].'],
  [`/v1?key=${filler}&sig=${filler}`, '/v1?key=[REDACTED]&sig=[REDACTED]'],
  ['Cookie: theme=dark; sid=abc\nHost: a', 'Cookie: [REDACTED]\nHost: a'],
  ['{"password":123456,"n":1}', '{"password":"[REDACTED]","n":1}'],
  [`got eyJ${filler}.eyJ${filler}.${filler}`, 'got [REDACTED]'],
  [`id-eyJ${filler}.eyJ${filler}.${filler}`, `id-eyJ${filler}.[REDACTED]`],
  ['a -----BEGIN PRIVATE KEY-----\nMII-x\n-----END PRIVATE KEY----- b', 'a [REDACTED] b'],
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

test.each([
  "Unexpected token: '}' at 3",
  'max_token=500',
  '{"token":null,"password":false,"max_token":128000}',
  'http://localhost:3000?email=ann@shop.example',
  '/items?key=order-1',
])('leaves %s alone', (text) => {
  const { tracer, sink } = inMemory();
  tracer.event('e', { text });
  expect(sink.lines[0]?.text).toBe(text);
});

test('hides headers given as lists and a secret used as a name, in recordings too', async () => {
  const { tracer, sink } = inMemory();
  const value = {
    pairs: [['authorization', filler]],
    rawHeaders: ['Host', 'localhost', 'X-Api-Key', filler],
    OPENAI_KEY: filler,
    [`sk-${filler}`]: 1,
    required: ['password', 'email'],
  };
  tracer.event('e', value);
  await new Recorder(tracer).call({ kind: 'tool', name: 't', input: value }, () => value);
  expect(JSON.stringify(sink.lines)).not.toContain(filler);
  expect(sink.lines[0]?.required).toEqual(['password', 'email']);
});

test.each(['sk-A', 'Bearer 1', '-----BEGIN PRIVATE KEY-----'])(
  'an error with %s and millions of letters is rethrown as it is',
  (start) => {
    const { tracer, sink } = inMemory();
    const error = { message: start + 'a-'.repeat(1e7) };
    let caught: unknown;
    try {
      tracer.span('s', () => {
        throw error;
      });
    } catch (thrown) {
      caught = thrown;
    }
    expect(caught === error).toBe(true);
    expect(sink.records[0]?.error?.message).toMatch(/^(Bearer )?\[REDACTED\]$/);
  },
);
