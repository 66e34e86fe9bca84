import { createJsonStream } from '@agentrig/schema';
import { edgeSchema } from '@agentrig/schema/edge';
import { expect, test } from 'vitest';
import { z } from 'zod';

function snapshots(...chunks: string[]): unknown[] {
  const stream = createJsonStream();
  return chunks.map((chunk) => structuredClone(stream.push(chunk)));
}

test('shows strings as they grow, and numbers and keys only when whole', () => {
  expect(
    snapshots('Here: ', '{"ti', 'tle": "Ca', 'f\\u00', 'e9", "n": [1', '2, tr', 'ue]}'),
  ).toEqual([
    undefined,
    {},
    { title: 'Ca' },
    { title: 'Caf' },
    { title: 'Café', n: [] },
    { title: 'Café', n: [12] },
    { title: 'Café', n: [12, true] },
  ]);
});

test('never shows a draft from the reasoning', () => {
  expect(snapshots('<thi', 'nk>{"a": 1}</th', 'ink>', '{"b": 2}')).toEqual([
    undefined,
    undefined,
    undefined,
    { b: 2 },
  ]);
});

test('moves past brackets in prose, and is not led away by a later one', () => {
  expect(snapshots('See [note] [1]: ', '{"a": 1}', ' and [2].').slice(1)).toEqual([
    { a: 1 },
    { a: 1 },
  ]);
});

test('shows repaired syntax, a character at a time', () => {
  const text = `{a: 'it's', /* c */ "b": "say "hi", ok" // d\n "c": None,}`;
  expect(snapshots(...text).at(-1)).toEqual({ a: "it's", b: 'say "hi", ok', c: null });
});

test('end refuses what push was glad to show', () => {
  const stream = createJsonStream();
  expect(stream.push('{"a": "x"')).toEqual({ a: 'x' });
  expect(() => stream.end()).toThrow(/cut off/);
});

test('end applies the schema and the finish reason, whatever was done to the preview', () => {
  const stream = createJsonStream({ schema: z.object({ n: z.number() }) });
  Object.assign(stream.push('{"n": "1"}') as object, { n: 9 });
  expect(stream.end()).toEqual({ n: 1 });
  expect(() => stream.end({ finishReason: 'length' })).toThrow(/output limit/);
});

test('a JSON Schema goes through edgeSchema', () => {
  const schema = { type: 'array', items: { type: 'number' } };
  const stream = createJsonStream({ schema: edgeSchema(schema) });
  stream.push('["1"]');
  expect(stream.end()).toEqual([1]);
  expect(() => createJsonStream({ schema: schema as never })).toThrow(/edgeSchema\(\)/);
});

test('bytes and endless streams are refused', () => {
  expect(() => createJsonStream().push(new Uint8Array(1) as never)).toThrow(
    /chunk must be a string/,
  );
  expect(() => createJsonStream().push(' '.repeat(2 ** 24 + 1))).toThrow(/too long/);
});
