import { defineTool, executeToolCalls, type ToolInvocation, ToolRegistry } from '@agentrig/tools';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

test('arguments are the output of a Standard Schema', () => {
  defineTool({
    name: 'count',
    schema: z.object({ text: z.string().transform(Number), step: z.number().default(1) }),
    execute: (args) => expectTypeOf(args).toEqualTypeOf<{ text: number; step: number }>(),
  });
});

test('arguments follow a JSON Schema literal', () => {
  defineTool({
    name: 'find',
    schema: {
      type: 'object',
      properties: {
        unit: { enum: ['c', 'f'] },
        ids: { type: 'array', items: { type: ['integer', 'null'] } },
        near: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
      },
      required: ['unit', 'ids'],
    },
    execute: (args) =>
      expectTypeOf(args).toEqualTypeOf<{
        unit: 'c' | 'f';
        ids: (number | null)[];
        near?: { city: string };
      }>(),
  });
});

test('a context that a tool needs is required of the caller', () => {
  const open = defineTool({ name: 'open', schema: z.object({}), execute: () => 1 });
  const mine = defineTool({
    name: 'mine',
    schema: z.object({}),
    execute: (_args, call: ToolInvocation<{ user: string }>) => call.context.user,
  });
  const registry = new ToolRegistry([open, mine]);
  registry.dispatch('mine', {}, { context: { user: 'ada' } });
  executeToolCalls(registry, [], { context: { user: 'ada' }, concurrency: 1 });
  executeToolCalls(new ToolRegistry([open]), []);
  // @ts-expect-error The context is missing.
  registry.dispatch('mine', {});
  // @ts-expect-error The context is missing.
  executeToolCalls(registry, []);
  // @ts-expect-error The context is of another type.
  registry.dispatch('mine', {}, { context: { user: 1 } });
});
