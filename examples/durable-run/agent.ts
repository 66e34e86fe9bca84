// An AI SDK agent that survives `kill -9`. The same program starts the run and resumes it.
import { createRig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { sqliteState } from '@agentrig/all/sql';
import { createOpenAI } from '@ai-sdk/openai';
import { ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';

const { DATABASE_FILE = 'agentrig.db', SERVICES_URL } = process.env;
// Leave out `baseURL`, and give your key, to call the real model.
const openai = createOpenAI({ baseURL: `${SERVICES_URL}/v1`, apiKey: 'none' });

const lookUpOrder = tool({
  description: 'Finds what was paid for an order.',
  inputSchema: z.object({ orderId: z.string() }),
  execute: async ({ orderId }) => (await fetch(`${SERVICES_URL}/orders/${orderId}`)).json(),
});

const refund = tool({
  description: 'Refunds an order, in cents.',
  inputSchema: z.object({ orderId: z.string(), cents: z.number() }),
  async execute({ orderId, cents }, options): Promise<unknown> {
    const headers = { 'Idempotency-Key': rig.gate.invocationOf(options).uniqueKey };
    const request = { method: 'POST', headers, body: JSON.stringify({ cents }) };
    return (await fetch(`${SERVICES_URL}/refunds/${orderId}`, request)).json();
  },
});

// A dead process keeps its run and its keys until their leases end. These are short for the demo.
const rig = createRig({
  state: sqliteState(DATABASE_FILE, { leaseMs: 1000 }),
  gate: {
    onceLeaseMs: 1000,
    tools: {
      lookUpOrder: { idempotent: true },
      refund: {
        once: ({ orderId }) => orderId,
        // Asked when a process has died in the tool: did the money go out?
        async reconcile({ orderId }) {
          const response = await fetch(`${SERVICES_URL}/refunds/${orderId}`);
          if (response.ok) return { happened: true, result: await response.json() };
          return response.status === 404 ? { happened: false } : undefined;
        },
      },
    },
  },
});

const agent = new ToolLoopAgent({
  model: rigModel(rig, openai('gpt-4o-mini')),
  tools: rigTools(rig, { lookUpOrder, refund }),
});

const { text } = await rig.run({ id: 'ticket-42', durable: true }, () =>
  agent.generate({ prompt: 'Order A1 never arrived. Please refund it.' }),
);
console.log(`  The agent answers: "${text}"`);
