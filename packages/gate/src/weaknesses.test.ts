// Each test reproduces one fault of the agentic-gate package (1.4.0), whose API this gate keeps.
import { handleResponse } from '@agentrig/gate';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { declined, never, order, refundGate, times, wait } from './gate.test-support.js';

const whole = JSON.stringify(order);
const chat = (...texts) => {
  const tool_calls = texts.map((text, index) => ({
    id: `call_${index}`,
    type: 'function',
    function: { name: 'refund', arguments: text },
  }));
  const message = { role: 'assistant', content: null, tool_calls };
  return { choices: [{ index: 0, finish_reason: 'tool_calls', message }] };
};
const contents = ({ messages }) => messages.slice(1).map(({ content }) => JSON.parse(content));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('1: no schema or tool makes the call throw', async () => {
  const schemas = [
    z.object({ id: z.string() }),
    z.any().refine(async () => false),
    z.any().transform(() => JSON.parse('')),
  ];
  for (const schema of schemas)
    expect((await refundGate({ schema }).refund()).reason).toBe('validation');
  const { error } = await refundGate({ execute: () => Promise.reject(null) }).refund();
  expect(error).toBe('[Execution Failed]: null');
});

test('2: bad arguments lock out nobody else, nor for ever, and refusals add nothing', async () => {
  const { gate, reasons, refund } = refundGate();
  await reasons(52, {}, { tenant: 'a' });
  expect((await refund(order, { tenant: 'a' })).error).toContain('failed 3 consecutive times');
  expect(await reasons(1, order, { tenant: 'b' })).toEqual(['ok']);
  vi.advanceTimersByTime(30_000);
  expect(await reasons(1, order, { tenant: 'a' })).toEqual(['ok']);

  await handleResponse(gate, chat('{}', '{}', '{}'));
  expect(await reasons(1)).toEqual(['ok']);
});

test('3: simultaneous calls to a failing tool do not all run', async () => {
  const { refund, execute } = refundGate({ execute: () => wait(100).then(declined) });
  const pending = times(100, () => refund());
  await vi.advanceTimersByTimeAsync(100);
  expect((await pending).filter(({ reason }) => reason === 'circuit-open')).toHaveLength(90);
  expect(execute).toHaveBeenCalledTimes(10);
});

test('3: a slow earlier success leaves an open circuit open', async () => {
  const { refund, reasons, execute } = refundGate({ execute: declined });
  execute.mockImplementationOnce(() => wait(100));
  const slow = refund();
  await reasons(3);
  await vi.advanceTimersByTimeAsync(100);
  expect((await slow).success).toBe(true);
  expect(await reasons(1)).toEqual(['circuit-open']);
});

test("4: a hanging tool times out, and a turn's calls run together", async () => {
  const { gate } = refundGate({ execute: never, timeoutMs: 100 });
  const pending = handleResponse(gate, chat(whole, whole, whole, whole, whole));
  await vi.advanceTimersByTimeAsync(100);
  expect((await pending).results.map(({ reason }) => reason)).toEqual(Array(5).fill('timeout'));
});

test.each([() => JSON.parse(''), declined])('5: a failing hook changes nothing', async (hook) => {
  const { reasons } = refundGate({}, { onGateSuccess: hook, onGateFailure: hook, onEvent: hook });
  expect([await reasons(1), await reasons(1, {})]).toEqual([['ok'], ['validation']]);
});

test('6: cut-off or empty arguments lose no other result, and text is accepted', async () => {
  const { gate, refund } = refundGate();
  expect(contents(await handleResponse(gate, chat(whole, '', whole.slice(0, -1))))).toEqual([
    'refunded',
    { error: expect.stringContaining('orderId') },
    { error: expect.stringContaining('cut off') },
  ]);
  expect((await refund(whole)).success).toBe(true);
});

test('7: every result and thrown value reaches the model', async () => {
  const { gate, execute } = refundGate();
  const cyclic = {};
  cyclic.self = cyclic;
  for (const data of [1n, cyclic, undefined, new Map([['a', 1]]), 'x'.repeat(5e6)]) {
    execute.mockReturnValueOnce(data);
  }
  execute.mockRejectedValueOnce({ status: 402 });
  expect(contents(await handleResponse(gate, chat(...Array(6).fill(whole))))).toMatchObject([
    '1',
    { self: '[Circular]' },
    null,
    { a: 1 },
    { truncated: true },
    { error: '[Execution Failed]: {"status":402}' },
  ]);
});

test('8: unknown names and identical successes trip the loop guard', async () => {
  const { gate, reasons, execute } = refundGate({}, { maxRepeats: 3 });
  const unknown = await times(4, () => gate.interceptAndExecute('nope', {}));
  expect(unknown[0].error).toContain('Available tools: refund.');
  expect(unknown[3].reason).toBe('loop');
  await reasons(1_000);
  expect(execute).toHaveBeenCalledTimes(3);
});

test('9: false rejects, and a name is registered once', async () => {
  const { gate, reasons } = refundGate({ validate: async () => false });
  const again = { name: 'refund', schema: z.object({}), execute() {} };
  expect(() => gate.registerTool(again)).toThrow('already registered');
  expect(await reasons(1)).toEqual(['async-validation']);
});

test("10: Gemini's raw JSON and Anthropic's blocks and stops are read", async () => {
  const { gate } = refundGate();
  const parts = [{ functionCall: { id: 'c1', name: 'refund', args: order } }];
  const candidates = [{ content: { role: 'model', parts }, finishReason: 'STOP' }];
  expect(await handleResponse(gate, { candidates })).toMatchObject({
    done: false,
    messages: [{ parts }, { parts: [{ functionResponse: { id: 'c1' } }] }],
  });
  expect(await handleResponse(gate, { promptFeedback: { blockReason: 'SAFETY' } })).toMatchObject({
    finishReason: 'content_filter',
    messages: [],
  });

  const content = ['One, ', 'tw'].map((text) => ({ type: 'text', text }));
  const stopped = (stop_reason) =>
    handleResponse(gate, { type: 'message', role: 'assistant', content, stop_reason });
  expect(await stopped('max_tokens')).toMatchObject({
    text: 'One, tw',
    done: false,
    finishReason: 'length',
  });
  expect(await stopped('pause_turn')).toMatchObject({ done: false, finishReason: 'paused' });
});
