import { defineTool, ToolRegistry } from '@agentrig/tools';
import { type } from 'arktype';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';

const good = { name: 'greet', schema: z.object({ who: z.string() }), execute: () => 'hello' };

test.each([
  ['a name with a space', { name: 'get weather' }, /name must be a letter/],
  ['a long name', { name: 'a'.repeat(65) }, /up to 63/],
  ['no execute', { execute: undefined }, /execute of tool 'greet'/],
  ['no schema', { schema: undefined }, /schema of tool 'greet'/],
  ['a broken JSON Schema', { schema: { type: 'objet' } }, /schema of tool 'greet' is unusable/],
  ['a schema of no object', { schema: z.string() }, /greet.*object/],
  ['a schema that cannot be shown', { schema: z.object({ at: z.date() }) }, /greet.*Date/],
  ['Valibot without its converter', { schema: v.object({}) }, /toStandardJsonSchema/],
  ['a negative timeout', { timeoutMs: -1 }, /timeoutMs of tool 'greet'/],
])('%s fails at definition', (_what, change, message) => {
  expect(() => defineTool({ ...good, ...change })).toThrow(message);
});

test('a duplicate fails at registration', () => {
  expect(() => new ToolRegistry([good, good])).toThrow("'greet' is already registered");
});

test.each([
  ['Zod', z.object({ who: z.string().describe('A first name') })],
  ['ArkType', type({ who: type('string').describe('A first name') })],
  [
    'JSON Schema',
    { type: 'object', properties: { who: { type: 'string', description: 'A first name' } } },
  ],
])('%s describes and checks the parameters', async (_kind, schema) => {
  const registry = new ToolRegistry([defineTool({ ...good, schema })]);
  expect(registry.specs('anthropic')).toMatchObject([
    { name: 'greet', input_schema: { properties: { who: { description: 'A first name' } } } },
  ]);
  expect(await registry.dispatch('greet', { who: 'Ada' })).toBe('"hello"');
  expect(await registry.dispatch('greet', { who: 1 })).toContain('$.who');
});
