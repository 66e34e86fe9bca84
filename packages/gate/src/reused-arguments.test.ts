import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { AgenticGate } from './agentic-gate.js';

const SCHEMAS = {
  Zod: z.object({ order: z.object({ ids: z.array(z.number()) }) }),
  'JSON Schema': { type: 'object' },
} as const;

const echo = { name: 'echo', execute: (args: unknown) => args };
const orderOf = (id: number) => ({ order: { ids: [id] } });

async function argumentsSeen(args: unknown): Promise<unknown> {
  return (await new AgenticGate().guard(echo, { arguments: args })).data;
}

describe('a caller that changes its arguments while calls are under way', () => {
  describe.each(Object.entries(SCHEMAS))('with %s', (_name, schema) => {
    it.each(['interceptAndExecute', 'execute', 'guard'] as const)(
      'gives each call of %s the values that it was made with',
      async (method) => {
        const gate = new AgenticGate().registerTool({ ...echo, schema });
        const args = orderOf(0);
        const toolCall = { name: 'echo', arguments: args };
        const send = {
          interceptAndExecute: () => gate.interceptAndExecute('echo', args),
          execute: () => gate.execute(toolCall),
          guard: () => gate.guard({ ...echo, schema }, toolCall),
        }[method];

        const calls = [1, 2, 3].map((id) => {
          args.order.ids[0] = id;
          return send();
        });

        expect((await Promise.all(calls)).map(({ data }) => data)).toEqual([1, 2, 3].map(orderOf));
      },
    );
  });

  it('may reuse the call itself', async () => {
    const gate = new AgenticGate().registerTool({ ...echo, schema: SCHEMAS.Zod });
    const toolCall = { name: 'echo', arguments: '' };

    const calls = [1, 2].map((id) => {
      toolCall.arguments = JSON.stringify(orderOf(id));
      return gate.execute(toolCall);
    });

    expect((await Promise.all(calls)).map(({ data }) => data)).toEqual([1, 2].map(orderOf));
  });

  it('has each once key made, approved and run with its own values', async () => {
    const gate = new AgenticGate().registerTool({
      name: 'refund',
      schema: z.object({ id: z.number() }),
      once: ({ id }) => id,
      approve: ({ id }) => id !== 2,
      execute: ({ id }, { idempotencyKey }) => `${id} as ${idempotencyKey}`,
    });
    const args = { id: 0 };

    const calls = [1, 2, 3].map((id) =>
      gate.interceptAndExecute('refund', Object.assign(args, { id })),
    );

    expect((await Promise.all(calls)).map(({ data, reason }) => data ?? reason)).toEqual([
      '1 as 1',
      'denied',
      '3 as 3',
    ]);
  });

  it.each([
    ['with no prototype', () => Object.create(null)],
    ['from another realm', () => runInNewContext('({})')],
  ])('may use an object %s', async (_kind, create) => {
    const args = Object.assign(create(), { id: 1 });

    const seeing = argumentsSeen(args);
    args.id = 2;

    expect(await seeing).toEqual({ id: 1 });
    expect(Object.getPrototypeOf(await seeing)).toBe(Object.getPrototypeOf(args));
  });
});

describe('the copy of the arguments', () => {
  it('holds the same instances and functions', async () => {
    const values = [new Date(), new Map(), new URL('http://127.0.0.1'), new Uint8Array(1), () => 1];

    const seen = (await argumentsSeen(values)) as unknown[];

    expect(seen.map((value, index) => value === values[index])).toEqual(values.map(() => true));
  });

  it('keeps a key named __proto__ as data', async () => {
    const text = '{"__proto__":{"isAdmin":true}}';

    const seen = await argumentsSeen(JSON.parse(text));

    expect(JSON.stringify(seen)).toBe(text);
    expect(Object.getPrototypeOf(seen)).toBe(Object.prototype);
  });

  it('keeps a cycle', async () => {
    const args: { self?: unknown } = {};
    args.self = args;

    const seen = (await argumentsSeen(args)) as typeof args;

    expect(seen.self).toBe(seen);
  });

  it('is made at any depth', async () => {
    const args: unknown = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);

    expect(Array.isArray(await argumentsSeen(args))).toBe(true);
  });

  it('leaves a getter that throws for the schema to refuse', async () => {
    const gate = new AgenticGate().registerTool({ ...echo, schema: SCHEMAS.Zod });

    const result = await gate.interceptAndExecute('echo', {
      get order(): never {
        throw new Error('Unreadable');
      },
    });

    expect(result.reason).toBe('validation');
  });
});
