import { AsyncLocalStorage } from 'node:async_hooks';
import { createRig } from '@agentrig/all';
import { memorySink } from '@agentrig/trace';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

// Before Node 24, each instance that has been used slows every promise of the process.
test('rigs and their tracers use one AsyncLocalStorage between them', async () => {
  const run = vi.spyOn(AsyncLocalStorage.prototype, 'run');
  const [outer, inner] = [createRig({ trace: memorySink() }), createRig({ trace: memorySink() })];
  await outer.run(() => inner.run(() => {}));
  expect(new Set(run.mock.contexts).size).toBe(1);
});

test('without AsyncLocalStorage, a span is the parent of what it traces before an `await`', async () => {
  vi.resetModules();
  vi.stubGlobal(Symbol.for('agentrig.async-context.v1'), undefined);
  const { Tracer } = await import('@agentrig/trace');
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  const lines = [];
  const tracer = new Tracer([{ write: (line) => void lines.push(line) }]);
  const spanId = await tracer.span('work', {}, async (span) => {
    tracer.event('before');
    await Promise.resolve();
    tracer.event('after');
    return span.id;
  });
  const parentOf = (name: string) => lines.find((line) => line.name === name).parent_id;
  expect([parentOf('before'), parentOf('after')]).toEqual([spanId, undefined]);
});
