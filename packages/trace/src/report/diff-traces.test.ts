import { diffTraces, type TraceRecord, type Tracer } from '@agentrig/trace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inMemory } from '../scratch.test-support.js';

function traced(program: (tracer: Tracer) => unknown): TraceRecord[] {
  const { tracer, sink } = inMemory();
  program(tracer);
  return sink.records;
}

/** Each tool's span holds an event, and is followed by another. */
function inParallel(tools: string[], failing?: string): TraceRecord[] {
  return traced((tracer) =>
    tracer.span('agent', () => {
      const spans = tools.map((tool) => ({ tool, span: tracer.startSpan('tool_call', { tool }) }));
      for (const { tool, span } of spans) {
        span.run(() => tracer.event(tool === failing ? 'gate.failed' : 'gate.succeeded'));
        span.end();
        tracer.event('done', { tool });
      }
      tracer.span('llm_call', () => {});
    }),
  );
}

function inTurn(tools: string[]): TraceRecord[] {
  return traced((tracer) => tools.map((tool) => tracer.span('tool_call', { tool }, () => {})));
}

test('parallel calls may start in any order', () => {
  const tools = ['a', 'a', 'b', 'c', 'd'];
  const property = fc.property(fc.shuffledSubarray(tools, { minLength: 5 }), (shuffled) => {
    expect(diffTraces(inParallel(tools), inParallel(shuffled)).divergence).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});

test('a difference among parallel calls is found in the call that has it', () => {
  const before = inParallel(['a', 'b', 'c']);
  expect(diffTraces(before, inParallel(['c', 'b', 'a'], 'b')).divergence).toMatchObject({
    step: 5,
    values: { a: 'gate.succeeded', b: 'gate.failed' },
  });
  expect(diffTraces(before, inParallel(['c', 'x', 'a'])).divergence?.values).toEqual({
    a: 'b',
    b: 'x',
  });
  expect(diffTraces(before, inParallel(['c', 'a'])).divergence?.a).toMatchObject({ tool: 'b' });
  expect(diffTraces(before, inParallel(['x', 'c', 'b', 'a'])).divergence?.b).toMatchObject({
    tool: 'x',
  });
});

test('calls made in turn keep their order, however quick they are', () => {
  expect(diffTraces(inTurn(['a', 'b']), inTurn(['b', 'a'])).divergence).toMatchObject({
    step: 1,
    field: 'tool',
  });
  expect(diffTraces(inTurn(['a']), inTurn(['a', 'b']))).toMatchObject({
    divergence: { step: 2, field: 'record', a: undefined },
    toolCalls: { a: 1, b: 2, change: 1 },
  });
});

test.each([
  ['gate.succeeded', 'scope', false],
  ['step', 'latencyMs', false],
  ['step', 'input_tokens', false],
  ['step', 'cost_usd', false],
  ['step', 'scope', true],
  ['step', 'max_tokens', true],
  ['step', 'refund_usd', true],
  ['step', 'depth', true],
  ['step', 'status', true],
])('in %s, another %s is a divergence: %s', (name, key, diverges) => {
  const run = (value: number) => traced((tracer) => tracer.event(name, { [key]: value }));
  expect(diffTraces(run(1), run(2)).divergence !== undefined).toBe(diverges);
});

test('key order does not count, but a list is no object', () => {
  const run = (value: object) => traced((tracer) => tracer.event('step', { value }));
  expect(diffTraces(run({ a: 1, b: 2 }), run({ b: 2, a: 1 })).divergence).toBeUndefined();
  expect(diffTraces(run([]), run({})).divergence?.field).toBe('value');
});

test('a missing attribute differs from null, and the order of keys does not count', () => {
  const noted = (attributes: object) => traced((tracer) => tracer.event('note', attributes));

  expect(diffTraces(noted({}), noted({ to: null })).divergence?.field).toBe('to');
  expect(
    diffTraces(noted({ to: { a: 1, b: 2 } }), noted({ to: { b: 2, a: 1 } })).divergence,
  ).toBeUndefined();
});
