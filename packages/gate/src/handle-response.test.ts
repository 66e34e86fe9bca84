import { handleResponse } from '@agentrig/gate';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { order, refundGate } from './gate.test-support.js';

const chat = (message, finish_reason) => ({
  choices: [{ message: { role: 'assistant', ...message }, finish_reason }],
});

test.each([
  [{ answer: 42 }, /^Expected a whole response .*, but this is in no known format.*"answer"/],
  ['{"choices":[]}', /Parse it as JSON first/],
  [Promise.resolve({}), /await/],
  [undefined, /undefined/],
])('the error for %j names no provider that the caller did not', async (response, message) => {
  const error = await handleResponse(refundGate().gate, response).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: 'AGENTRIG_RESPONSE_SHAPE',
    message: expect.stringMatching(message),
  });
  expect(error.message).not.toContain('openai');
});

test("an error body keeps the provider's words, and a named provider is held to", async () => {
  const { gate } = refundGate();
  await expect(handleResponse(gate, { error: { message: 'Busy' } })).rejects.toThrow('Busy');
  await expect(handleResponse(gate, {}, { provider: 'gemini' })).rejects.toThrow("of 'gemini'");
});

test.each(['content_filter', 'refusal', 'error', 'abort'])(
  'text that ends in %s is not given as the answer',
  async (finishReason) => {
    const turn = await handleResponse(refundGate().gate, chat({ content: 'Take 2' }, finishReason));
    expect(turn).toMatchObject({ done: true, text: '', partialText: 'Take 2' });
  },
);

test("an answer with no finish reason, and a guardrail's notice, keep their text", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 0 };
  const notice = { ...chat({ content: 'Whole.' }, 'content_filter'), usage };
  for (const response of [chat({ content: 'Whole.' }, null), notice]) {
    expect((await handleResponse(refundGate().gate, response)).text).toBe('Whole.');
  }
});

test("strict mode's null for a skipped parameter is the same call as one without it", async () => {
  const schema = z.object({ orderId: z.string(), amount: z.number(), note: z.string().optional() });
  const { gate, refund, execute } = refundGate({ schema, once: ({ orderId }) => orderId });
  expect(gate.specs('openai', { strict: true })[0].function.parameters.required).toContain('note');
  const call = { name: 'refund', arguments: JSON.stringify({ ...order, note: null }) };
  const tool_calls = [{ id: 'call_1', type: 'function', function: call }];
  await handleResponse(gate, chat({ tool_calls }, 'tool_calls'));
  expect(execute.mock.calls.map(([args]) => args)).toStrictEqual([order]);
  expect((await refund()).repeated).toBe(true);

  const guarded = await gate.guard({ name: 'theirs', schema, execute }, call);
  expect(guarded.reason).toBe('validation');
});
