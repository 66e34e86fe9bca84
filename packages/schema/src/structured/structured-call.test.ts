import { getEventListeners } from 'node:events';
import {
  type ModelReply,
  type SchemaEvent,
  StructuredOutputError,
  structuredCall,
} from '@agentrig/schema';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { integer, object } from '../json/replies.test-support.js';

const schema = object({ n: integer });
const ask = Object.freeze([Object.freeze({ role: 'user', content: 'How many?' })]);
const never = new Promise<never>(() => {});

function model(...replies: (ModelReply | Error | Promise<never>)[]) {
  return vi.fn(async (_messages: unknown[], _call: { signal: AbortSignal }) => {
    const reply = replies.shift();
    if (reply instanceof Error) throw reply;
    return reply;
  });
}

test('a reply that can be repaired costs no second request', async () => {
  expect(await structuredCall(model("Sure: {n: '2',}"), ask, schema)).toEqual({
    value: { n: 2 },
    attempts: 1,
  });
});

test('the model is shown its own reply and every violation', async () => {
  const call = model('{"n": "x"}', '{"n": 1, "m": 2}');
  const result = await structuredCall(call, ask, object({ n: integer, m: integer }));
  expect(result).toEqual({ value: { n: 1, m: 2 }, attempts: 2 });
  expect(call.mock.calls.map(([messages]) => messages)).toEqual([
    ask,
    [
      ...ask,
      { role: 'assistant', content: '{"n": "x"}' },
      {
        role: 'user',
        content: expect.stringContaining(
          '- $.m: required property is missing\n- $.n: expected integer, got string',
        ),
      },
    ],
  ]);
});

test('the final error carries every attempt, and events carry no text', async () => {
  const events: SchemaEvent[] = [];
  const call = model(null, { text: '{"n": 1}', finishReason: 'max_tokens' }, '{}');
  const thrown = await structuredCall(call, ask, schema, {
    onEvent: (event) => events.push(event),
  }).catch((error) => error);
  expect(StructuredOutputError.find(thrown)?.attempts).toMatchObject([
    { text: '', reason: 'no_json', issues: [{ path: '$' }] },
    { text: '{"n": 1}', reason: 'truncated' },
    { text: '{}', reason: 'schema', issues: [{ path: '$.n' }] },
  ]);
  expect(call.mock.calls[1]?.[0][1]).toEqual({ role: 'assistant', content: '(empty)' });
  expect(events.at(-1)).toEqual({
    type: 'schema.rejected',
    sample: 1,
    attempt: 3,
    reason: 'schema',
    issueCount: 1,
  });
});

test('a refusal is not asked again', async () => {
  const call = model({ text: 'No.', finishReason: 'refusal' });
  await expect(structuredCall(call, ask, schema)).rejects.toThrow(/in 1 attempt\./);
});

test('async refinements are awaited, and their message is fed back', async () => {
  const call = model('{"n": 1}', '{"n": 2}');
  const even = z.object({ n: z.number().refine(async (n) => n === 2, 'must be even') });
  expect(await structuredCall(call, ask, even)).toHaveProperty('value.n', 2);
  expect(call.mock.lastCall?.[0][2]).toHaveProperty(
    'content',
    expect.stringContaining('$.n: must be even'),
  );
});

test.each([
  [
    { role: 'user', parts: [{ text: 'Hi' }] },
    { role: 'model', parts: [{ text: 'x' }] },
  ],
  [
    { role: 'user', content: [{ text: 'Hi' }] },
    { role: 'assistant', content: [{ text: 'x' }] },
  ],
  [
    { role: 'user', content: [{ type: 'text', text: 'Hi' }] },
    { role: 'assistant', content: 'x' },
  ],
])('turns follow the shape of %j', async (first, echo) => {
  const call = model('x', '{"n": 1}');
  await structuredCall(call, [first], schema);
  expect(call.mock.lastCall?.[0][1]).toEqual(echo);
});

test('a function writes any other shape', async () => {
  const call = model('x', '{"n": 1}');
  const turns: string[] = ['Hi'];
  await structuredCall(call, turns, schema, { messageFormat: (role, text) => `${role}: ${text}` });
  expect(call.mock.lastCall?.[0][1]).toBe('assistant: x');
});

test("the model call's error is rethrown as it is", async () => {
  const outage = new Error('503');
  await expect(structuredCall(model('x', outage), ask, schema)).rejects.toBe(outage);
});

test('an abort ends the call even if the model ignores it, and leaves no listener', async () => {
  const controller = new AbortController();
  const call = model(never);
  const pending = structuredCall(call, ask, schema, { signal: controller.signal });
  controller.abort('enough');
  await expect(pending).rejects.toBe('enough');
  expect(call.mock.lastCall?.[1].signal.aborted).toBe(true);
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

test.each([
  [{ type: 'text' }, {}],
  [schema, { maxAttempts: 0 }],
  [schema, { bestOf: 1.5 }],
  [schema, { pick: 'first-valid', score: () => 1 }],
  [schema, { messageFormat: 'constructor' }],
])('a mistake of the program costs no request: %#', async (broken, options) => {
  const call = model();
  await expect(structuredCall(call, ask, broken, options as object)).rejects.toHaveProperty(
    'code',
    'AGENTRIG_INVALID_ARGUMENT',
  );
  expect(call).not.toHaveBeenCalled();
});

test('a whole response in place of its text is named as the mistake', async () => {
  await expect(structuredCall(model({ choices: [] } as never), ask, schema)).rejects.toThrow(
    /callModel's result must be/,
  );
});

describe('bestOf', () => {
  test('takes the majority, whatever the spelling, and outlives a failed sample', async () => {
    const onEvent = vi.fn();
    const call = model('{"n": 1}', '{"n": 2, "m": 0}', new Error('503'), "{m: 0, n: '2'}");
    expect(await structuredCall(call, ask, schema, { bestOf: 4, onEvent })).toEqual({
      value: { n: 2, m: 0 },
      attempts: 4,
    });
    expect(onEvent).toHaveBeenLastCalledWith({
      type: 'schema.picked',
      samples: 4,
      valid: 3,
      votes: 2,
    });
  });

  test('takes the highest score', async () => {
    const call = model('{"n": 1}', '{"n": 5}', '{"n": 1}');
    const result = await structuredCall(call, ask, z.object({ n: z.number() }), {
      bestOf: 3,
      score: async ({ n }) => n,
    });
    expect(result.value).toEqual({ n: 5 });
  });

  test('first-valid starts all at once and aborts the rest', async () => {
    const call = model(never, '{"n": 2}', never);
    expect(await structuredCall(call, ask, schema, { bestOf: 3, pick: 'first-valid' })).toEqual({
      value: { n: 2 },
      attempts: 3,
    });
    expect(call.mock.lastCall?.[1].signal.aborted).toBe(true);
  });

  test('asks again only when no sample is valid', async () => {
    const call = model('x', '{"n": 1}', 'y', '{"n": 7}');
    expect(await structuredCall(call, ask, schema, { bestOf: 3 })).toEqual({
      value: { n: 1 },
      attempts: 3,
    });
  });

  test('fails with the attempts of all samples', async () => {
    const pending = structuredCall(model('a', 'b', 'c', 'd'), ask, schema, {
      bestOf: 2,
      maxAttempts: 2,
    });
    await expect(pending).rejects.toMatchObject({
      attempts: [...'abcd'].map((text) => ({ text })),
    });
  });

  test("a framework's interrupt passes through", async () => {
    const interrupt = Object.assign(new Error('pause'), { is_bubble_up: true });
    await expect(
      structuredCall(model('{"n": 1}', interrupt, never), ask, schema, { bestOf: 3 }),
    ).rejects.toBe(interrupt);
  });
});
