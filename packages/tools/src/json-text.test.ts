import { canonicalJson, jsonText } from '@agentrig/internal/json-text';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('agrees with JSON.stringify on every JSON value', () => {
  const agrees = fc.property(fc.jsonValue(), (value) => jsonText(value) === JSON.stringify(value));
  fc.assert(agrees, { seed: 1 });
});

test('gives JSON for anything', () => {
  const anything = fc.anything({
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSet: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  const parses = fc.property(anything, (value) => void JSON.parse(jsonText(value)));
  fc.assert(parses, { seed: 1 });
});

test('stops early on a value that would take for ever to write', () => {
  let shared: unknown = 1;
  for (let level = 0; level < 100; level++) shared = [shared, shared];
  expect(jsonText(shared, { stopAfter: 1_000 }).length).toBeLessThan(1_200);
});

test('canonical text ignores key order and nothing else', () => {
  expect(canonicalJson({ b: [{ d: 1, c: 2 }], a: 1 })).toBe('{"a":1,"b":[{"c":2,"d":1}]}');
  expect(canonicalJson([1, 2])).not.toBe(canonicalJson([2, 1]));
  expect(canonicalJson(JSON.parse('{"__proto__":1}'))).toBe('{"__proto__":1}');
});
