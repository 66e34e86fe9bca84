import { createJsonStream, JsonParseError, parseJson, safeParseJson } from '@agentrig/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';

const RUNS = { seed: 31, numRuns: 400 };
const F = '```';

const PIECES = [
  ...'{}[]()"\'“”,:\\/*#\n 01.-eax',
  '\\"',
  '": ',
  'true',
  'None',
  F,
  '<think>',
  '</think>',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 30 }).map((all) => all.join(''));
const text = fc.oneof(noise, fc.string({ unit: 'binary' }));
const { value: anyValue, container } = fc.letrec<{ value: unknown; container: unknown }>((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 0 }), text, tie('container')),
  container: fc.oneof(
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(fc.oneof(text, fc.constant('__proto__')), tie('value'), { maxKeys: 4 }),
  ),
}));
const serialised = (values: fc.Arbitrary<unknown>) =>
  fc
    .tuple(values, fc.constantFrom(0, 2))
    .map(([value, indent]) => JSON.stringify(value, null, indent));
const wrapping = fc.constantFrom<[string, string]>(
  ['', ''],
  ['\ufeff', '\r\n'],
  [`${F}json\n`, `\n${F}`],
  [`Sure [1], it's {this}:\n${F}\`\n`, `\n${F}\nSee [2] :-}`],
  ['<think>Try {"a": [1</think>\n', ''],
  ['Maybe {"a": 1}?\n</think>\n', '\nDone.'],
  ['<answer>', '</answer>'],
  ['Here is the result: ', ''],
);

/** Cuts a text wherever the sizes say, and then by the last size. */
function chunksOf(whole: string, sizes: number[]): string[] {
  const chunks: string[] = [];
  for (let at = 0; at < whole.length; at += chunks.at(-1)?.length ?? 1) {
    chunks.push(whole.slice(at, at + (sizes[chunks.length % sizes.length] ?? 1)));
  }
  return chunks;
}
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

test('any JSON value survives any wrapping', () => {
  fc.assert(
    fc.property(serialised(anyValue), wrapping, (json, [before, after]) => {
      // With no schema at all, a string that holds JSON would be decoded.
      expect(parseJson(before + json + after, { schema: true })).toEqual(JSON.parse(json));
    }),
    RUNS,
  );
});

test('the scanner reads valid JSON as JSON.parse does', () => {
  fc.assert(
    fc.property(serialised(container), (json) => {
      expect(safeParseJson(`${json}//`, { mode: 'arguments' })).toEqual({
        success: true,
        value: JSON.parse(json),
        repairs: [{ kind: 'comment', position: json.length }],
      });
    }),
    RUNS,
  );
});

test('no strict prefix of an object or array is accepted', () => {
  fc.assert(
    fc.property(
      serialised(container),
      fc.constantFrom('', `${F}json\n`, 'Here: '),
      (json, before) => {
        for (let length = 0; length < json.length; length++) {
          const prefix = before + json.slice(0, length);
          if (safeParseJson(prefix).success) expect.fail(`accepted ${JSON.stringify(prefix)}`);
        }
      },
    ),
    RUNS,
  );
});

test('any chunking shows the whole value at last, and ends with it', () => {
  fc.assert(
    fc.property(serialised(container), sizes, (json, lengths) => {
      const stream = createJsonStream();
      const shown = chunksOf(`<think>[1]</think>${F}json\n${json}`, lengths).map(stream.push);
      expect(shown.at(-1)).toEqual(JSON.parse(json));
      expect(stream.end()).toEqual(JSON.parse(json));
    }),
    RUNS,
  );
});

test('arbitrary text ends in a value or a JsonParseError, the same in any chunking', () => {
  const schema = fc.constantFrom(undefined, z.array(z.number()));
  fc.assert(
    fc.property(text, sizes, schema, (reply, lengths, schema) => {
      const result = safeParseJson(reply, { schema });
      const stream = createJsonStream({ schema });
      for (const chunk of chunksOf(reply, lengths)) stream.push(chunk);
      if (result.success) return void expect(stream.end()).toEqual(result.value);
      expect(result.error).toBeInstanceOf(JsonParseError);
      expect(() => stream.end()).toThrow(result.error.message);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 5 },
  );
});

test('one lost quote, colon or bracket never gives another value', () => {
  const word = fc.constantFrom('a', 'b c', '5', 'x, y', 'Hi.', '');
  const record = fc.dictionary(
    fc.constantFrom('k', 'l', 'm'),
    fc.oneof(word, fc.nat(9), fc.array(word, { maxLength: 3 })),
    { minKeys: 1 },
  );
  fc.assert(
    fc.property(
      serialised(fc.oneof(record, fc.array(record, { minLength: 1, maxLength: 2 }))),
      (json) => {
        for (const { index } of json.matchAll(/[":[\]{}]/g)) {
          const damaged = json.slice(0, index) + json.slice(index + 1);
          const result = safeParseJson(damaged);
          if (result.success) expect(result.value, damaged).toEqual(JSON.parse(json));
        }
      },
    ),
    RUNS,
  );
});
