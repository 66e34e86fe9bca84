import { compileSchema, parseJson, safeParseJson } from '@agentrig/schema';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  boolean,
  integer,
  list,
  number,
  object,
  recovers,
  refuses,
  string,
} from '../json/replies.test-support.js';

const a = (schema: unknown) => object({ a: schema });
const pier = object({ pier: integer });

describe('lossless changes', () => {
  recovers([
    ['{"a": ["-3", "1e3", "2.50", " 7 "]}', { a: [-3, 1000, 2.5, 7] }, a(list(number))],
    ['{"a": "3.0"}', { a: 3 }, a(integer)],
    ['{"a": "True"}', { a: true }, a(boolean)],
    ['{"a": [90210, 1.10, 1e3, 2.5]}', { a: ['90210', '1.10', '1e3', '2.5'] }, a(list(string))],
    ['{"a": "ÉTÉ"}', { a: 'été' }, a({ enum: ['été', 'hiver'] })],
    ['{"a": "2"}', { a: 2 }, a({ enum: [1, 2] })],
    ['{"a": "RED"}', { a: ['red'] }, a(list({ enum: ['red'] }))],
    ['{"a": "one thing"}', { a: ['one thing'] }, a(list(string))],
    ['{"pier": "4"}', [{ pier: 4 }], list(pier)],
    ['{"a": "[\'x\', \'y\']"}', { a: ['x', 'y'] }, a(list(string))],
    ['{"a": "[]"}', { a: [] }, a(list(string))],
    ['{"a": "{\\"pier\\": \\"4\\"}"}', { a: { pier: 4 } }, a(pier)],
    ['{"a": "{\\"pier\\": 4}"}', { a: [{ pier: 4 }] }, a(list(pier))],
    [
      '{"a": null, "b": null}',
      { b: null },
      object({ a: string, b: { type: ['string', 'null'] } }, { required: [] }),
    ],
    ['["1", 2]', [1, '2'], { type: 'array', prefixItems: [integer, string] }],
    [
      '{"n1": "1", "x": "true"}',
      { n1: 1, x: true },
      { patternProperties: { '^n': integer }, additionalProperties: boolean },
    ],
    ['{"__proto__": "1"}', JSON.parse('{"__proto__": 1}'), { additionalProperties: integer }],
  ]);
});

describe('references and unions', () => {
  const tree = object({ n: integer, kids: list({ $ref: '#' }) });
  const shapes = [
    object({ kind: { const: 'box' }, size: integer }),
    object({ kind: { const: 'tag' }, size: string }),
  ];
  recovers([
    ['{"n": "1", "kids": {"n": "2", "kids": []}}', { n: 1, kids: [{ n: 2, kids: [] }] }, tree],
    ['{"a": "1"}', { a: 1 }, { ...a({ $ref: '#/$defs/a~1b' }), $defs: { 'a/b': integer } }],
    ['{"a": "1"}', { a: 1 }, { ...a({ $ref: '#n' }), $defs: { x: { $anchor: 'n', ...integer } } }],
    ['{"a": "1"}', { a: 1 }, a({ allOf: [{ minimum: 0 }, integer] })],
    ['{"a": "1"}', { a: 1 }, a({ anyOf: [list(integer), integer, { type: 'null' }] })],
    ['{"kind": "BOX", "size": "1"}', { kind: 'box', size: 1 }, { oneOf: shapes }],
    [
      '{"a": "1", "b": "1"}',
      { a: '1', b: 1 },
      object({ a: { anyOf: [integer, string] }, b: integer }),
    ],
  ]);
  refuses([['{"a": "1", "b": "2"}', 'schema', { anyOf: [a(integer), object({ b: integer })] }]]);
});

describe('changes that would lose or invent something', () => {
  const numbers = [
    '',
    '007',
    '1,5',
    '$5',
    '5%',
    '5 kg',
    '0x10',
    'Infinity',
    '1.00000000000000000001',
  ];
  refuses(numbers.map((text) => [JSON.stringify({ a: text }), 'schema', a(number)]));
  const lists = ['', 'x, y', 'x\ny', 'N/A', '["x", "y', null];
  refuses(lists.map((text) => [JSON.stringify({ a: text }), 'schema', a(list(string))]));
  refuses([
    ['{"a": "2.5"}', 'schema', a(integer)],
    ['{"a": true}', 'schema', a(integer)],
    ['{"a": 1}', 'schema', a(boolean)],
    ['{"a": "yes"}', 'schema', a(boolean)],
    ['{"a": null}', 'schema', a(string)],
    ['{"a": false}', 'schema', a(string)],
    ['{"a": ["x"]}', 'schema', a(string)],
    ['{"a": {"b": 1}}', 'schema', a(string)],
    ['{"a": "Mb"}', 'schema', a({ enum: ['MB', 'mb'] })],
    ['{"a": "hi"}', 'schema', a({ enum: ['high'] })],
    ['{"a": 1}', 'schema', a(list(list(integer)))],
    ['{"a": 1, "b": 2}', 'schema', object({ a: integer }, { additionalProperties: false })],
    ['{"rows": [{"pier": 1}]}', 'schema', list({ ...pier, required: [] })],
    ['{"pier": 1},', 'schema', list(pier)],
    ['{"a": "[12345678901234567891]"}', 'schema', a(list(integer))],
  ]);
});

test.each([
  ['Zod', z.object({ n: z.number(), tags: z.array(z.enum(['x'])), note: z.string().optional() })],
  [
    'Valibot',
    toStandardJsonSchema(
      v.object({ n: v.number(), tags: v.array(v.picklist(['x'])), note: v.optional(v.string()) }),
    ),
  ],
  ['ArkType', type({ n: 'number', tags: "'x'[]", 'note?': 'string' })],
])('aligns to a %s schema, and lists each change', (_, schema) => {
  expect(safeParseJson('{"n": "1", "tags": "X", "note": null}', { schema })).toEqual({
    success: true,
    value: { n: 1, tags: ['x'] },
    repairs: expect.arrayContaining([
      { kind: 'string_to_number', path: '$.n' },
      { kind: 'wrapped_in_array', path: '$.tags' },
      { kind: 'enum_case', path: '$.tags[0]' },
      { kind: 'null_omitted', path: '$.note' },
    ]),
  });
});

test('aligns beside a part that JSON Schema cannot describe', () => {
  const schema = z.object({ n: z.number(), at: z.coerce.date() });
  expect(parseJson('{"n": "1", "at": 0}', { schema })).toEqual({ n: 1, at: new Date(0) });
});

test('check aligns only when asked, and leaves the given value alone', () => {
  const value = Object.freeze({ a: '1' });
  expect(compileSchema(a(integer)).check(value)).toHaveProperty('issues');
  expect(compileSchema(a(integer), { align: true }).check(value)).toEqual({ value: { a: 1 } });
});

test('without its text, a fraction does not become a string, since 1.10 reads as 1.1', () => {
  expect(compileSchema(a(string), { align: true }).check({ a: 1.1 })).toHaveProperty('issues');
});

test('a deep recursive union is aligned', () => {
  const node = (kind: string) =>
    z.object({
      kind: z.literal(kind),
      n: z.number(),
      get next() {
        return schema.optional();
      },
    });
  const schema: z.ZodType = z.discriminatedUnion('kind', [node('a'), node('b')]);
  const nest = (n: string): string =>
    `${`{"kind":"b","n":${n},"next":`.repeat(40)}{"kind":"a","n":1}${'}'.repeat(40)}`;
  expect(parseJson(nest('"1"'), { schema })).toEqual(JSON.parse(nest('1')));
});
