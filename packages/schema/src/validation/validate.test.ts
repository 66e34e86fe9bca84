import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  compileSchema,
  isValid,
  type JsonSchema,
  type Schema,
  schemaInstruction,
  toJsonSchema,
  validate,
} from '@agentrig/schema';
import { edgeSchema } from '@agentrig/schema/edge';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { integer, list, number, object, string } from '../json/replies.test-support.js';

const lines = (schema: Schema, value: unknown): string[] =>
  validate(schema, value)
    .map(({ path, message }) => `${path}: ${message}`)
    .sort();

const card = object({ kind: { const: 'card' }, last4: string }, { additionalProperties: false });
const bank = object({ kind: { const: 'bank' }, iban: string, bic: string });
const payment = { oneOf: [{ $ref: '#/$defs/card' }, { $ref: '#/$defs/bank' }] };
const $defs = { card, bank };

const CASES: [JsonSchema, unknown, string[]][] = [
  [object({ total: number }), { total: '1' }, ['$.total: expected number, got string']],
  [
    object({ rows: list(object({ n: integer })) }),
    { rows: [{ n: 1.5 }, {}] },
    ['$.rows[0].n: expected integer, got 1.5', '$.rows[1].n: required property is missing'],
  ],
  [
    { additionalProperties: string },
    { 'a.b/c %': 1, 0: null },
    ['$["0"]: expected string, got null', '$["a.b/c %"]: expected string, got number'],
  ],
  [{ required: ['constructor'] }, {}, ['$.constructor: required property is missing']],
  [
    JSON.parse('{"properties": {"__proto__": {"type": "string"}}}'),
    JSON.parse('{"__proto__": 1}'),
    ['$.__proto__: expected string, got number'],
  ],
  [
    card,
    { kind: 'card', last4: '1', cvc: 1 },
    ['$.cvc: unknown property, expected only "kind", "last4"'],
  ],
  [{ type: 'string', enum: ['a', 'b'] }, 1, ['$: expected one of "a", "b", got 1']],
  [{ allOf: [string, string] }, 1, ['$: expected string, got number']],
  [
    { minimum: 5, multipleOf: 2 },
    3,
    ['$: expected a multiple of 2, got 3', '$: expected at least 5, got 3'],
  ],
  [{ multipleOf: 0.01 }, 19.99, []],
  [
    { maxLength: 1, pattern: '^a' },
    'b😀',
    ['$: expected at most 1 character, got 2', '$: expected text matching /^a/, got "b😀"'],
  ],
  [{ format: 'email', 'x-note': 1 }, 'ana', ['$: expected a valid email, got "ana"']],
  [
    { minItems: 3, uniqueItems: true },
    [1, 1],
    ['$: expected at least 3 items, got 2', '$: expected no duplicate items'],
  ],
  [{ items: [string] }, [1], ['$[0]: expected string, got number']],
  [
    { contains: string },
    [1, 2],
    ['$: expected at least 1 of the items to match {"type":"string"}'],
  ],
  [
    { contains: string, minContains: 2 },
    [1, 'a'],
    ['$: expected at least 2 of the items to match {"type":"string"}'],
  ],
  [{ dependentRequired: { a: ['b'] } }, { a: 1 }, ['$.b: required when "a" is present']],
  [
    { propertyNames: { maxLength: 1 } },
    { ab: 1 },
    ['$.ab: property name does not match {"maxLength":1}'],
  ],
  [{ if: string, else: { minimum: 2 } }, 1, ['$: expected at least 2, got 1']],
  [{ type: 'string', nullable: true }, null, []],
  [{ anyOf: [string, { type: 'null' }] }, 1, ['$: expected string or null, got number']],
  [{ anyOf: [{ const: 'a' }, { const: 'b' }] }, 'c', ['$: expected one of "a", "b", got "c"']],
  [
    { anyOf: [{ type: 'null' }, object({ n: integer })] },
    { n: 'x' },
    ['$.n: expected integer, got string'],
  ],
  [
    { oneOf: [number, integer, string] },
    1,
    ['$: matches more than one alternative, expected exactly one'],
  ],
  [
    { ...list(payment), $defs },
    [
      { kind: 'bank', last4: '1' },
      { kind: 'card', last4: 1 },
    ],
    [
      '$[0].bic: required property is missing',
      '$[0].iban: required property is missing',
      '$[1].last4: expected string, got number',
    ],
  ],
  [{ ...payment, $defs }, { kind: 'cash' }, ['$.kind: expected one of "card", "bank", got "cash"']],
  [
    { ...object({ id: string, pay: { anyOf: [string, payment] } }), $defs },
    { id: 1, pay: { kind: 'card' } },
    ['$.id: expected string, got number', '$.pay.last4: required property is missing'],
  ],
  [
    { anyOf: [string, list({ $ref: '#' })] },
    ['a', ['b', 1]],
    ['$[1][1]: expected string or array, got number'],
  ],
];

describe.each([
  ['ajv', (schema: JsonSchema): Schema => schema],
  ['edgeSchema', (schema: JsonSchema): Schema => edgeSchema(schema)],
])('%s', (_, prepare) => {
  test.each(CASES)('%j on %j', (schema, value, expected) => {
    expect(lines(prepare(schema), value)).toEqual(expected);
    expect(isValid(prepare(schema), value)).toBe(expected.length === 0);
  });

  test.each([
    [{ properties: { a: { type: 'text' } } }, '$.properties.a.type'],
    [{ required: 'a' }, '$.required'],
    [{ items: { $ref: '#/$defs/gone' } }, '#/$defs/gone'],
    [{ pattern: '(' }, 'regular expression'],
    [{ city: z.string() }, 'z.object'],
    [[], 'got an array'],
    [null, 'got null'],
  ])('a broken schema fails where it is defined: %#', (schema, words) => {
    expect(() => compileSchema(prepare(schema as JsonSchema))).toThrow(
      expect.objectContaining({
        code: 'AGENTRIG_INVALID_ARGUMENT',
        message: expect.stringContaining(words),
      }),
    );
  });

  test('toJsonSchema gives a fresh copy', () => {
    const schema = prepare(Object.freeze(object({ a: string })));
    Object.assign(toJsonSchema(schema).properties as object, { b: 1 });
    expect(toJsonSchema(schema)).toEqual(object({ a: string }));
  });
});

test('options choose the draft and turn formats off', () => {
  expect(isValid({ format: 'email' }, 'ana', { formats: false })).toBe(true);
  const tuple = { prefixItems: [string] };
  expect([isValid(tuple, [1]), isValid(tuple, [1], { draft: 'draft7' })]).toEqual([false, true]);
});

test("ajv's traps are closed", () => {
  expect(isValid({ $async: true, ...string }, 1)).toBe(false);
  expect(isValid(number, Number.NaN)).toBe(false);
  expect(isValid({ pattern: '^a\\-b$' }, 'a-b')).toBe(true);
  expect([isValid({ $id: 'a', ...string }, 1), isValid({ $id: 'a', ...number }, 1)]).toEqual([
    false,
    true,
  ]);
  expect(
    isValid({ $schema: 'http://json-schema.org/draft-04/schema#', id: 'a', ...string }, 'a'),
  ).toBe(true);
});

test.each([
  ['Zod', z.object({ rows: z.array(z.object({ n: z.number() })) })],
  ['Valibot', toStandardJsonSchema(v.object({ rows: v.array(v.object({ n: v.number() })) }))],
  ['ArkType', type({ rows: type({ n: 'number' }).array() })],
])('a %s schema validates and describes itself', (_, schema) => {
  expect(validate(schema, { rows: [{ n: 1 }, { n: 'x' }] })).toEqual([
    { path: '$.rows[1].n', message: expect.stringContaining('number') },
  ]);
  expect(schemaInstruction(schema)).toContain('"n":{"type":"number"}');
});

test('a Zod union reports its closest branch', () => {
  const pet = z.union([
    z.object({ barks: z.boolean(), legs: z.number() }),
    z.object({ fins: z.number(), gills: z.number() }),
  ]);
  expect(lines(z.object({ pet }), { pet: { fins: 'x', gills: 2 } })).toEqual([
    '$.pet.fins: Invalid input: expected number, received string',
  ]);
  expect(lines(z.union([z.string(), z.number()]), true)).toEqual(['$: expected string or number']);
});

test('a schema that cannot describe itself says what to do', () => {
  expect(() => toJsonSchema(v.string())).toThrow(/toStandardJsonSchema/);
  expect(() => toJsonSchema(z.date())).toThrow(/cannot give a JSON Schema: Date/);
});

test('check gives the output, and a promise only for an async schema', async () => {
  expect(compileSchema(z.string().transform(Number)).check('1')).toEqual({ value: 1 });
  const known = z.string().refine(async (id) => id === 'a', 'unknown id');
  await expect(compileSchema(known).check('b')).resolves.toEqual({
    issues: [{ path: '$', message: 'unknown id' }],
  });
  expect(() => isValid(known, 'b')).toThrow(/asynchronously/);
});

describe('where code generation is banned', () => {
  afterEach(() => vi.unstubAllGlobals());

  test('a plain schema names the cure, and the cure works', () => {
    vi.stubGlobal(
      'Function',
      new Proxy(Function, {
        construct() {
          throw new EvalError('Code generation from strings disallowed');
        },
      }),
    );
    expect(() => validate({ ...string }, 1)).toThrow(/@agentrig\/schema\/edge/);
    expect(lines(edgeSchema(string), 1)).toEqual(['$: expected string, got number']);
  });
});

test('a schema that is dropped is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const used = (): WeakRef<object> => {
    const schema = object({ a: string });
    validate(schema, {});
    return new WeakRef(schema);
  };
  const reference = used();
  await new Promise(setImmediate);
  collect();
  expect(reference.deref()).toBeUndefined();
});

test('a Valibot union reports its closest branch, wherever it stands', () => {
  const pet = v.union([
    v.object({ kind: v.literal('cat'), lives: v.number() }),
    v.object({ kind: v.literal('dog'), name: v.string() }),
  ]);
  const schema = v.object({ pets: v.optional(v.array(pet)) });
  expect(validate(schema, { pets: [{ kind: 'dog', name: 3 }, 'cat'] })).toEqual([
    { path: '$.pets[0].name', message: expect.stringContaining('Expected string') },
    { path: '$.pets[1]', message: 'expected Object' },
  ]);
});
