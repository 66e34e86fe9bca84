import { ToolRegistry } from '@agentrig/tools';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';

const zod = z.object({
  id: z.number(),
  note: z.string().optional(),
  due: z.string().nullable().optional(),
  lines: z
    .array(
      z.union([z.object({ sku: z.string().nullable(), size: z.int().optional() }), z.string()]),
    )
    .optional(),
});

describe.each([
  ['Zod', zod],
  ['JSON Schema', z.toJSONSchema(zod)],
])('with %s', (_kind, schema) => {
  const registry = new ToolRegistry([{ name: 'echo', schema, execute: (args) => args }]);
  const bothWays = (args) =>
    Promise.all(
      [args, JSON.stringify(args), `${JSON.stringify(args).slice(0, -1)},}`].map((raw) =>
        registry.execute({ name: 'echo', arguments: raw }),
      ),
    );

  test('null for an optional parameter means that it was skipped, unless null is a value of it', async () => {
    const sent = { id: 1, note: null, due: null, lines: [{ sku: null, size: null }] };
    const before = structuredClone(sent);
    for (const { data } of await bothWays(sent)) {
      expect(data).toStrictEqual({ id: 1, due: null, lines: [{ sku: null }] });
    }
    expect(sent).toEqual(before);
  });

  test.each([null, '1', 'one'])(
    'the id %j is still refused, and is all that is named',
    async (id) => {
      for (const { issues } of await bothWays({ id, note: null })) {
        expect(issues.map(({ path }) => path)).toEqual(['$.id']);
      }
    },
  );

  test.each([null, 'null'])('%j as a whole means no arguments', async (raw) => {
    const { issues } = await registry.execute({ name: 'echo', arguments: raw });
    expect(issues.map(({ path }) => path)).toEqual(['$.id']);
  });

  test('a null hides no number that would be altered', async () => {
    const raw = '{"id":12345678901234567891,"note":null}';
    expect((await registry.execute({ name: 'echo', arguments: raw })).reason).toBe('validation');
  });
});
