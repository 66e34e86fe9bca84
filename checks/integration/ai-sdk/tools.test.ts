import { AgenticGate } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { defineTool, ToolRegistry } from '@agentrig/tools';
import { toAiSdkTools } from '@agentrig/tools/ai-sdk';
import type { ToolSet } from 'ai';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  ask,
  EVERY_WAY,
  type Format,
  type MODES,
  REFUND,
  refundSchema,
  scripted,
} from './app.test-support.js';

const schema = refundSchema.extend({ amount: z.number().transform((cents) => cents / 100) });
const refundWith = (execute: (...parameters: unknown[]) => unknown) =>
  defineTool({ name: 'refund', description: 'Refunds an order.', schema, execute, align: true });

async function told(
  tools: ToolSet,
  calls: object[],
  mode: (typeof MODES)[number] = 'generateText',
  format?: Format,
) {
  const replies = calls.map((args) => ({ toolCalls: [{ name: 'refund', arguments: args }] }));
  const { model, requests } = scripted([...replies, ANSWER], [], format);
  await ask(mode, { model, tools });
  expect(JSON.stringify(requests[0]?.body.tools)).toMatch(/Refunds an order.*orderId/);
  return requests.at(-1)?.toolResults;
}

it.each(EVERY_WAY)(
  'checks, aligns and runs a tool with $mode through $format',
  async ({ mode, format }) => {
    const execute = vi.fn(() => new Map([['cents', 2500n]]));
    const calls = [
      { ...REFUND, amount: 'lots' },
      { ...REFUND, amount: '2500' },
    ];
    expect(
      await told(toAiSdkTools([refundWith(execute)], { context: 'mine' }), calls, mode, format),
    ).toEqual([expect.stringContaining('$.amount'), '{"cents":"2500"}']);
    expect(execute).toHaveBeenCalledExactlyOnceWith(
      { orderId: 'A1', amount: 25 },
      expect.objectContaining({ context: 'mine' }),
    );
  },
);

it("keeps a tool's timeout and a registry's mask", async () => {
  const hanging = { ...refundWith(() => new Promise(() => {})), timeoutMs: 1 };
  const registry = new ToolRegistry([hanging], { maskError: ({ reason }) => `Masked ${reason}.` });
  expect(await told(toAiSdkTools(registry), [REFUND])).toEqual([
    expect.stringContaining('Masked timeout.'),
  ]);
});

it("offers a gate's registered tools, which that gate does not guard a second time", async () => {
  const execute = vi.fn(() => 'Done.');
  const gate = new AgenticGate().registerTool({
    ...refundWith(execute),
    once: ({ orderId }) => orderId,
  });
  expect(await told(gateTools(gate, toAiSdkTools(gate)), [REFUND, REFUND])).toEqual([
    '"Done."',
    expect.stringContaining('"repeated":true'),
  ]);
  expect(execute).toHaveBeenCalledOnce();
});

it('gives a tool behind gateTools the caller and the key, and the gate what it threw', async () => {
  const declined = new Error('Declined.');
  const execute = vi.fn().mockRejectedValueOnce(declined).mockResolvedValue('Done.');
  const gate = new AgenticGate({
    tools: { refund: { once: (args) => args.orderId, isHarmless: (error) => error === declined } },
  });
  const tools = gateTools(gate, toAiSdkTools([refundWith(execute)]), { tenant: 'acme' });
  expect(await told(tools, [REFUND, { ...REFUND, amount: '2500' }])).toEqual([
    expect.stringContaining('Declined.'),
    '"Done."',
  ]);
  expect(execute).toHaveBeenLastCalledWith(
    { orderId: 'A1', amount: 25 },
    expect.objectContaining({ tenant: 'acme', idempotencyKey: 'A1' }),
  );
});

it('gives the key to a tool in a registry too, but not to another tool that it calls', async () => {
  const keys: unknown[] = [];
  const registry: ToolRegistry = new ToolRegistry([
    defineTool({
      name: 'notify',
      description: 'Tells.',
      schema: z.object({}),
      execute: (_args, call) => keys.push(call.idempotencyKey),
    }),
    defineTool({
      name: 'refund',
      description: 'Refunds an order.',
      schema,
      execute(_args, call) {
        keys.push(call.idempotencyKey);
        return registry.dispatch('notify', {}, call);
      },
    }),
  ]);
  const gate = new AgenticGate({ tools: { refund: { once: () => 'A1' } } });
  await told(gateTools(gate, toAiSdkTools(registry)), [REFUND]);
  expect(keys).toEqual(['A1', undefined]);
});
