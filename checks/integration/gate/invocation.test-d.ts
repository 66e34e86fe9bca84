import { createRig } from '@agentrig/all';
import { tool as langChainTool } from '@langchain/core/tools';
import { tool } from 'ai';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

const rig = createRig<{ userId: string }>({
  gate: {
    tools: {
      refund: {
        once: (args) => args.orderId,
        needsApproval: (args: { cents: number }) => args.cents > 10_000,
        reconcile: async (_, { uniqueKey }) => (uniqueKey ? { happened: false } : undefined),
      },
      lookup: { idempotent: true, needsApproval: true },
    },
  },
});
const schema = z.object({ orderId: z.string() });

tool({
  inputSchema: schema,
  execute(_, options) {
    expectTypeOf(rig.gate.invocationOf(options).uniqueKey).toEqualTypeOf<string>();
  },
});

langChainTool(
  (_, config) => {
    expectTypeOf(rig.gate.invocationOf(config).context).toEqualTypeOf<
      { userId: string } | undefined
    >();
  },
  { name: 'refund', schema },
);

rig.gate.registerTool({
  name: 'cancel',
  schema,
  once: ({ orderId }) => orderId,
  needsApproval: ({ orderId }, { context }) => orderId.startsWith(context?.userId ?? ''),
  reconcile: ({ orderId }) => ({ happened: true, result: orderId.length }),
  execute() {},
});
