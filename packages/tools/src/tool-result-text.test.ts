import { toolResultText } from '@agentrig/tools';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const cyclic = { name: 'a' };
cyclic.self = cyclic;
const shared = { id: 1 };

test.each([
  [undefined, 'null'],
  [{ id: 2n ** 64n, rate: Number.NaN }, '{"id":"18446744073709551616","rate":"NaN"}'],
  [new Map([['a', new Set([1])]]), '{"a":[1]}'],
  [new Map([[1, 'a']]), '[[1,"a"]]'],
  [cyclic, '{"name":"a","self":"[Circular]"}'],
  [[shared, shared], '[{"id":1},{"id":1}]'],
  [new Date(0), '"1970-01-01T00:00:00.000Z"'],
  [new RangeError('far'), '{"name":"RangeError","message":"far"}'],
  [{ ok: 1, bad: { toJSON: () => JSON.parse('') } }, '{"ok":1,"bad":"[Unreadable]"}'],
])('result %# is written as JSON', (data, text) => {
  expect(toolResultText({ success: true, data })).toBe(text);
});

test('a cut says that the tool ran', () => {
  const text = toolResultText({ success: true, data: 'x'.repeat(5e6) });
  expect(text).toHaveLength(100_000);
  expect(JSON.parse(text)).toMatchObject({ truncated: true, note: expect.stringMatching(/ran/) });
});

test('a repeat says so', () => {
  const text = toolResultText({ success: true, data: { id: 1 }, repeated: true });
  expect(JSON.parse(text)).toMatchObject({ repeated: true, result: { id: 1 } });
});

test('the text is JSON within the cap, whatever is cut', () => {
  const text = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
  const result = fc.oneof(
    fc.record({ success: fc.constant(true), data: fc.array(text), repeated: fc.boolean() }),
    fc.record({ success: fc.constant(false), error: text }),
  );
  const fits = fc.property(result, fc.integer({ min: 200, max: 600 }), (given, cap) => {
    const written = toolResultText(given, cap);
    return written.length <= cap && JSON.parse(written) !== undefined;
  });
  fc.assert(fits, { seed: 3 });
});
