// Version 0.1.0 of the gate runs its calls through these hooks.
import { runTool } from '@agentrig/tools/internal';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';

const interrupt = { name: 'GraphInterrupt', is_bubble_up: true };
const throwInterrupt = () => {
  throw interrupt;
};
const schema = z.object({ city: z.string() });
const oslo = { arguments: '{"city":"Oslo"}' };
const call = { toolName: 'weather', context: undefined };

function setUp(tool = {}, beforeExecute = () => undefined) {
  const execute = vi.fn(tool.execute ?? (({ city }) => `Rain in ${city}`));
  const hooks = {
    beforeExecute: vi.fn(beforeExecute),
    onResult: vi.fn(async (result) => ({ ...result, seen: true })),
    onThrow: vi.fn((thrown) => Promise.reject(thrown)),
  };
  const run = (toolCall = oslo, signal = undefined) =>
    runTool({ name: 'weather', schema, ...tool, execute }, toolCall, { ...call, signal }, hooks);
  return { run, execute, ...hooks };
}

test('beforeExecute lets the tool start at once, and onResult gives the result', async () => {
  const { run, execute, beforeExecute, onThrow } = setUp();
  const pending = run();
  expect(beforeExecute.mock.calls).toEqual([[{ city: 'Oslo' }, expect.any(Function)]]);
  expect(execute).toHaveBeenCalledOnce();
  expect(await pending).toEqual({ success: true, data: 'Rain in Oslo', seen: true });
  expect(onThrow).not.toHaveBeenCalled();
});

test('beforeExecute can answer in place of the tool', async () => {
  const { run, execute } = setUp({}, async () => ({ success: true, data: 'stored' }));
  expect(await run()).toEqual({ success: true, data: 'stored', seen: true });
  expect(execute).not.toHaveBeenCalled();
});

test('beforeExecute can run the tool with its own invocation, and get a late result', async () => {
  const late = [];
  const execute = (_args, { signal, idempotencyKey }) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve(idempotencyKey)));
  const { run } = setUp({ execute, timeoutMs: 1 }, (_args, start) =>
    start({ ...call, idempotencyKey: 'A1' }, (work) => late.push(work)),
  );
  expect(await run()).toMatchObject({ reason: 'timeout', seen: true });
  expect(await Promise.all(late)).toEqual(['A1']);
});

test('invalid arguments skip beforeExecute and reach onResult', async () => {
  const { run, beforeExecute } = setUp();
  expect(await run({ arguments: {} })).toMatchObject({ reason: 'validation', seen: true });
  expect(beforeExecute).not.toHaveBeenCalled();
});

test.each([
  ['an interrupt in the tool', { execute: throwInterrupt }],
  ['an interrupt in the schema', { schema: schema.transform(throwInterrupt) }],
  ['an abort', {}, AbortSignal.abort(interrupt)],
])('%s reaches onThrow alone', async (_what, tool, signal) => {
  const { run, onResult, onThrow } = setUp(tool);
  await expect(run(oslo, signal)).rejects.toBe(interrupt);
  expect(onThrow.mock.calls).toEqual([[interrupt]]);
  expect(onResult).not.toHaveBeenCalled();
});

test('a throw from onResult does not reach onThrow', async () => {
  const { run, onResult, onThrow } = setUp();
  onResult.mockRejectedValue('broken');
  await expect(run()).rejects.toBe('broken');
  expect(onThrow).not.toHaveBeenCalled();
});
