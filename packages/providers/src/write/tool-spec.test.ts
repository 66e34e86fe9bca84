import { type Provider, responseFormat, toolSpec, toolSpecs } from '@agentrig/providers';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { frozen } from '../responses.test-support.js';

const schema = frozen({ type: 'object', properties: { id: { type: 'string' } }, required: ['id'] });
const closed = { ...schema, additionalProperties: false };
const label = { name: 'refund', description: 'Refunds.' };
const tool = { ...label, schema };
const many = (length: number, schema?: object) =>
  Array.from({ length }, (_, index) => ({ name: `tool${index}`, schema }));

it.each<[Provider, object, object?]>([
  [
    'openai',
    { type: 'function', function: { ...label, parameters: schema } },
    { type: 'function', function: { ...label, parameters: closed, strict: true } },
  ],
  [
    'openai-responses',
    { type: 'function', ...label, parameters: schema, strict: false },
    { type: 'function', ...label, parameters: closed, strict: true },
  ],
  [
    'anthropic',
    { ...label, input_schema: schema },
    { ...label, input_schema: closed, strict: true },
  ],
  ['gemini', { ...label, parametersJsonSchema: schema }, undefined],
  [
    'bedrock',
    { toolSpec: { ...label, inputSchema: { json: schema } } },
    { toolSpec: { ...label, inputSchema: { json: closed }, strict: true } },
  ],
  ['ollama', { type: 'function', function: { ...label, parameters: schema } }, undefined],
])('writes a tool for %s', (provider, spec, strictSpec) => {
  expect(toolSpec(provider, tool)).toStrictEqual(spec);
  expect(toolSpec(provider, tool, { strict: true })).toStrictEqual(strictSpec ?? spec);
  expect(toolSpecs(provider, [tool])).toEqual(
    provider === 'gemini' ? [{ functionDeclarations: [spec] }] : [spec],
  );
  expect(toolSpecs(provider, [])).toEqual([]);
});

it.each<[Provider, object]>([
  [
    'azure',
    {
      response_format: {
        type: 'json_schema',
        json_schema: { name: 'response', schema: closed, strict: true },
      },
    },
  ],
  [
    'openai-responses',
    { text: { format: { type: 'json_schema', name: 'response', schema: closed, strict: true } } },
  ],
  ['anthropic', { output_config: { format: { type: 'json_schema', schema: closed } } }],
  ['gemini', { responseMimeType: 'application/json', responseJsonSchema: schema }],
  [
    'bedrock',
    {
      outputConfig: {
        textFormat: {
          type: 'json_schema',
          structure: { jsonSchema: { name: 'response', schema: JSON.stringify(closed) } },
        },
      },
    },
  ],
  ['ollama', { format: schema }],
])('writes a response format for %s', (provider, fields) => {
  expect(responseFormat(provider, schema)).toStrictEqual(fields);
});

it('takes a bare object for no arguments in strict mode', () => {
  const { input_schema } = toolSpec(
    'anthropic',
    { name: 'a', schema: { type: 'object' } },
    { strict: true },
  );
  expect(input_schema).toEqual({ type: 'object', properties: {}, additionalProperties: false });
});

it('names a response format, and can leave it loose', () => {
  expect(
    responseFormat('openai', schema, { name: 'order', strict: false }).response_format.json_schema,
  ).toEqual({ name: 'order', schema, strict: false });
  expect(() => responseFormat('openai', schema, { name: 'my order' })).toThrow('name must be');
});

it.each<[Provider, string, string]>([
  ['openai', '1-a_'.repeat(16), 'a.b'],
  ['openai-responses', 'a', 'a'.repeat(65)],
  ['anthropic', 'a'.repeat(128), 'a'.repeat(129)],
  ['gemini', '_a.b:c-d', '1a'],
  ['bedrock', 'a', 'a\n'],
  ['ollama', 'any name', ''],
])('checks names for %s', (provider, accepted, refused) => {
  expect(JSON.stringify(toolSpec(provider, { name: accepted }))).toContain(accepted);
  expect(() => toolSpec(provider, { name: refused })).toThrow(
    `A tool's name for '${provider}' must be`,
  );
});

it('holds a request to its limits', () => {
  const strict = { strict: true };
  expect(toolSpecs('anthropic', many(21))).toHaveLength(21);
  expect(toolSpecs('anthropic', many(20), strict)).toHaveLength(20);
  expect(() => toolSpecs('anthropic', many(21), strict)).toThrow('20 strict tools');
  expect(() =>
    toolSpecs('anthropic', many(13, z.object({ a: z.string(), b: z.string() }).partial()), strict),
  ).toThrow('24 optional');
  expect(() =>
    toolSpecs('anthropic', many(17, z.object({ a: z.string().nullable() })), strict),
  ).toThrow('16 union-typed');
  expect(() => toolSpecs('openai', many(129))).toThrow('128 tools');
  expect(() => toolSpecs('gemini', many(513))).toThrow('512 tools');
  expect(() => toolSpecs('openai', [tool, tool])).toThrow('Two tools are named "refund"');
});

it('describes the input side of a Standard Schema', () => {
  const spec = toolSpec('anthropic', {
    name: 'a',
    schema: z.object({ id: z.string().transform(Number), size: z.number().default(1) }),
  });
  expect(spec.input_schema).toMatchObject({
    properties: { id: { type: 'string' } },
    required: ['id'],
  });
});

it('keeps edits to a schema that Zod has converted', () => {
  const json = z.toJSONSchema(z.object({}));
  json.description = 'Edited.';
  expect(toolSpec('anthropic', { name: 'a', schema: json }).input_schema).toHaveProperty(
    'description',
    'Edited.',
  );
});

it.each<[unknown, string]>([
  [{ type: 'string' }, 'root must be an object, not "string"'],
  [z.union([z.object({}), z.object({ a: z.string() })]), 'root must be an object, not anyOf'],
  [z.object({ at: z.date() }), 'has no JSON Schema: Date'],
  [{ '~standard': { version: 1, vendor: 'valibot' } }, 'lacks ~standard.jsonSchema'],
  ['{}', 'must be a schema object'],
])('names the tool and the cause of refusal %#', (schema, cause) => {
  const write = () => toolSpec('anthropic', { name: 'refund', schema: schema as object });
  expect(write).toThrow(cause);
  expect(write).toThrow('tool "refund"');
});

it('puts the type on the root itself, and omits an empty description', () => {
  const behindRef = { $ref: '#/$defs/Order', $defs: { Order: schema } };
  expect(toolSpec('anthropic', { name: 'a', schema: behindRef }).input_schema).toMatchObject(
    schema,
  );
  expect(toolSpec('bedrock', { name: 'a', description: '' })).toStrictEqual({
    toolSpec: { name: 'a', inputSchema: { json: { type: 'object', properties: {} } } },
  });
});

describe('a mistake that would change the spec unnoticed', () => {
  it.each(['parameters', 'inputSchema', 'input_schema'])('a schema under "%s"', (key) => {
    const tool = { name: 'refund', [key]: { type: 'object' } };
    expect(() => toolSpec('openai', tool)).toThrow(`has "${key}". Name it "schema".`);
  });

  it.each<[unknown, string]>([
    [true, 'options must be an object'],
    [{ stict: true }, 'has no option "stict"'],
    [{ strict: 'false' }, 'strict must be true or false'],
    [{ geminiDialect: 'OpenAPI' }, "geminiDialect must be 'json-schema' or 'openapi'"],
  ])('the options %j', (options, message) => {
    expect(() => toolSpec('gemini', { name: 'refund' }, options as never)).toThrow(message);
    expect(() => responseFormat('gemini', {}, options as never)).toThrow(message);
  });
});
