import { responseFormat, toolSpec, UnsupportedSchemaError } from '@agentrig/providers';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { frozen } from '../responses.test-support.js';

const string = { type: 'string' };
const nothing = { type: 'null' };
const $defs = { Id: string };
const ref = { $ref: '#/$defs/Id' };
const around = (value: unknown, required = ['value']) =>
  frozen({ type: 'object', properties: { value }, required, $defs });
const closed = (properties: object) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const numbered = (length: number, value: unknown) =>
  Object.fromEntries(Array.from({ length }, (_, index) => [`p${index}`, value]));
const inner = (schema: unknown) => (schema as { properties: { value: unknown } }).properties.value;
const nested = (levels: number): object => (levels === 0 ? string : around(nested(levels - 1)));

const openai = (schema: object) =>
  responseFormat('openai', schema).response_format.json_schema.schema;
const anthropic = (schema: object) =>
  responseFormat('anthropic', schema).output_config.format.schema;
const gemini = (schema: object) => responseFormat('gemini', schema).responseJsonSchema;
const openapi = (schema: object) =>
  responseFormat('gemini', schema, { geminiDialect: 'openapi' }).responseSchema;
const ollama = (schema: object) => toolSpec('ollama', { name: 'a', schema }).function.parameters;

describe.each([
  ['OpenAI', openai],
  ['Anthropic', anthropic],
])('%s in strict mode', (_, convert) => {
  it.each<[string, object, object]>([
    ['oneOf', { oneOf: [string, nothing] }, { anyOf: [string, nothing] }],
    ['nullable', { ...string, nullable: true }, { anyOf: [string, nothing] }],
    ['an untyped enum', { enum: ['a'] }, { ...string, enum: ['a'] }],
    ['a described reference', { ...ref, description: 'Id.' }, { description: 'Id.', anyOf: [ref] }],
    [
      'allOf',
      {
        allOf: [
          { properties: { a: string }, required: ['a'] },
          { properties: { b: string }, required: ['b'] },
        ],
      },
      closed({ a: string, b: string }),
    ],
    [
      'anyOf beside type',
      { ...string, anyOf: [{ format: 'date' }, { format: 'time' }] },
      {
        anyOf: [
          { ...string, format: 'date' },
          { ...string, format: 'time' },
        ],
      },
    ],
    [
      'unenforced constraints',
      {
        type: 'array',
        items: { ...string, format: 'iri' },
        uniqueItems: true,
        description: 'Tags.',
      },
      {
        type: 'array',
        items: { ...string, description: '(format: "iri")' },
        description: 'Tags. (uniqueItems: true)',
      },
    ],
    [
      'properties named like keywords',
      closed({ not: string, $ref: string, ['__proto__']: string }),
      closed({ not: string, $ref: string, ['__proto__']: string }),
    ],
  ])('rewrites %s', (_, value, expected) => {
    expect(inner(convert(around(value)))).toEqual(expected);
  });

  it('refuses a free-form answer, which could only be empty', () => {
    expect(() => convert({ type: 'object' })).toThrow('free-form');
  });

  it('moves whatever is referred to under $defs', () => {
    const schema = {
      ...closed({ a: { $ref: '#/definitions/A' }, b: string, c: { $ref: '#/properties/b' } }),
      definitions: { A: string, Unused: {} },
    };
    expect(convert(schema)).toEqual({
      ...closed({ a: { $ref: '#/$defs/A' }, b: string, c: { $ref: '#/$defs/schema' } }),
      $defs: { A: string, schema: string },
    });
  });

  it.each<[unknown, string]>([
    [{ ...string, not: { const: 'a' } }, '"not"'],
    [{ type: 'array', prefixItems: [string] }, '"prefixItems"'],
    [{ type: 'array' }, '"items"'],
    [{ type: 'object' }, 'free-form keys'],
    [{ type: 'object', properties: {}, additionalProperties: string }, 'free-form keys'],
    [{ type: 'object', properties: {}, required: ['typo'] }, '"typo"'],
    [{}, 'any type'],
    [true, 'any type'],
    [false, 'no value'],
    [{ $ref: 'other.json' }, 'not in this schema'],
    [{ allOf: [string, { type: 'number' }] }, 'disagree on "type"'],
  ])('refuses %j, saying where', (value, cause) => {
    expect(() => convert(around(value))).toThrow(UnsupportedSchemaError);
    expect(() => convert(around(value))).toThrow(
      expect.objectContaining({
        path: '#/properties/value',
        message: expect.stringContaining(cause),
      }),
    );
  });
});

describe('OpenAI', () => {
  it.each<[object, object]>([
    [
      { ...string, enum: ['a'] },
      { type: ['string', 'null'], enum: ['a', null] },
    ],
    [{ ...string, const: 'a' }, { anyOf: [{ ...string, const: 'a' }, nothing] }],
    [ref, { anyOf: [ref, nothing] }],
    [{ anyOf: [string, nothing] }, { anyOf: [string, nothing] }],
  ])('requires the optional %j, and allows null', (value, expected) => {
    expect(openai(around(value, []))).toMatchObject(closed({ value: expected }));
  });

  it("gives a schema that the SDK's own strict check leaves as it is", () => {
    const Part = z.object({
      id: z.uuid(),
      size: z.int().min(1).default(1),
      shape: z.discriminatedUnion('kind', [
        z.object({ kind: z.literal('a') }),
        z.object({ kind: z.literal('b'), url: z.url().optional() }),
      ]),
      get parts() {
        return z.array(Part).optional();
      },
    });
    for (const schema of [
      Part,
      z.object({ root: Part.describe('The root.'), other: Part.nullable() }),
    ]) {
      const converted = openai(schema);
      expect(toStrictJsonSchema(structuredClone(converted))).toEqual(converted);
    }
  });

  it.each<[string, object]>([
    ['root must be an object', { type: 'array', items: string }],
    ['root must be an object', { anyOf: [closed({})] }],
    ['5000 properties', closed(numbered(5_001, string))],
    ['1000 enum values', around({ enum: Object.keys(numbered(1_001, 0)) })],
    ['120000 characters', around({ const: 'a'.repeat(120_000) })],
    ['10 levels', nested(11)],
    ['defined as itself', { $ref: '#' }],
  ])('refuses: %s', (cause, schema) => {
    expect(() => openai(schema)).toThrow(cause);
  });

  it('takes ten levels', () => {
    expect(openai(nested(10))).toHaveProperty('additionalProperties', false);
  });

  it('gives a loose array the items it demands', () => {
    const { parameters } = toolSpec('openai', {
      name: 'a',
      schema: around({ type: 'array' }),
    }).function;
    expect(inner(parameters)).toEqual({ type: 'array', items: {} });
  });
});

describe('Anthropic', () => {
  it.each<[object, object]>([
    [
      { type: 'integer', minimum: 1, maximum: Number.MAX_SAFE_INTEGER, default: 1 },
      { type: 'integer', default: 1, description: '(minimum: 1)' },
    ],
    [
      { ...string, pattern: '^a+$', format: 'uri', maxLength: 9 },
      { ...string, pattern: '^a+$', format: 'uri', description: '(maxLength: 9)' },
    ],
    [
      { ...string, pattern: '(?!a)' },
      { ...string, description: '(pattern: "(?!a)")' },
    ],
    [
      { type: 'array', items: string, minItems: 1 },
      { type: 'array', items: string, minItems: 1 },
    ],
    [
      { type: 'array', items: string, minItems: 2 },
      { type: 'array', items: string, description: '(minItems: 2)' },
    ],
  ])('keeps what it enforces of %j', (value, expected) => {
    expect(anthropic(around(value, []))).toEqual({ ...closed({ value: expected }), required: [] });
  });

  it('refuses recursion, and constants that are not primitive', () => {
    expect(() => anthropic(around({ $ref: '#' }, []))).toThrow('recursion');
    expect(() => anthropic(around({ ...closed({}), enum: [{}] }))).toThrow('"enum"');
  });
});

describe('Gemini', () => {
  it('rewrites const, and keywords beside a reference', () => {
    expect(inner(gemini(around({ const: 1 })))).toEqual({ enum: [1] });
    expect(inner(gemini(around({ ...ref, title: 'Id' })))).toEqual({ title: 'Id', anyOf: [ref] });
    expect(gemini(z.string())).toEqual(string);
  });

  it('allows only recursion that can end', () => {
    const self = { $ref: '#' };
    for (const schema of [around(self, []), around({ type: 'array', items: self })])
      expect(gemini(schema)).toEqual(schema);
    expect(() => gemini(around({ anyOf: [self, nothing] }))).toThrow('required property');
  });

  it.each<[object, object]>([
    [ref, { type: 'STRING' }],
    [{ const: 'a' }, { type: 'STRING', enum: ['a'] }],
    [
      { type: ['string', 'null'], enum: ['a', null] },
      { type: 'STRING', enum: ['a'], nullable: true },
    ],
    [
      { anyOf: [ref, nothing], description: 'Id.' },
      { type: 'STRING', description: 'Id.', nullable: true },
    ],
    [{ type: ['string', 'number'] }, { anyOf: [{ type: 'STRING' }, { type: 'NUMBER' }] }],
    [
      { type: 'integer', enum: [1, 2], minimum: 1 },
      { type: 'INTEGER', minimum: 1, description: '(enum: [1,2])' },
    ],
    [
      closed({ a: string }),
      { type: 'OBJECT', properties: { a: { type: 'STRING' } }, required: ['a'] },
    ],
  ])('writes %j as OpenAPI', (value, expected) => {
    expect(openapi(around(value))).toEqual({
      type: 'OBJECT',
      properties: { value: expected },
      required: ['value'],
    });
  });

  it('refuses what OpenAPI cannot say, and omits empty parameters', () => {
    const spec = (schema?: object) =>
      toolSpec('gemini', { name: 'a', schema }, { geminiDialect: 'openapi' });
    expect(spec()).toStrictEqual({ name: 'a' });
    expect(Object.keys(spec(around(string)))).toEqual(['name', 'parameters']);
    expect(() => spec(closed({ 'order-id': string }))).toThrow('#/properties/order-id');
    expect(() => spec(around({ $ref: '#' }, []))).toThrow('recursion');
    expect(() => spec(around({ type: 'object' }))).toThrow('without "properties"');
  });
});

describe('Ollama', () => {
  it('writes out what the server would drop', () => {
    expect(inner(ollama(around({ oneOf: [ref, { const: 1 }] })))).toEqual({
      anyOf: [string, { enum: [1] }],
    });
    expect(inner(inner(ollama(around({ $ref: '#' }, []))))).toEqual({ type: 'object' });
  });

  it('refuses references that multiply', () => {
    const levels = Object.keys(numbered(40, 0)).map((name, level) => [
      name,
      closed(numbered(2, { $ref: `#/$defs/p${level + 1}` })),
    ]);
    expect(() =>
      ollama({ $ref: '#/$defs/p0', $defs: { ...Object.fromEntries(levels), p40: string } }),
    ).toThrow('too large');
  });
});

it.each([
  [{ type: ['array', 'null'] }, 'an array without "items"'],
  [{ type: ['object', 'null'] }, 'an object without "properties"'],
  [
    { type: ['array', 'string'], items: { type: 'string' } },
    'an array or object in a list of types',
  ],
])("Gemini's OpenAPI dialect refuses %j", (schema, message) => {
  expect(() => responseFormat('gemini', schema, { geminiDialect: 'openapi' })).toThrow(message);
});
