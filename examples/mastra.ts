// An ordinary Mastra agent. The five lines marked with + add agentrig. It needs Node 22.13 or later.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig } from '@agentrig/all';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { z } from 'zod';

// Only to keep this example offline: Mastra's telemetry and its model list, before it is loaded.
process.env.MASTRA_TELEMETRY_DISABLED = '1';
process.env.MASTRA_OFFLINE = '1';
process.env.MASTRA_AUTO_REFRESH_PROVIDERS = 'false';
const { Agent } = await import('@mastra/core/agent');
const { createTool } = await import('@mastra/core/tools');
const { rigModel, rigTools } = await import('@agentrig/all/mastra');

// A model on a bad day. To call the real one, give rigModel 'openai/gpt-4o-mini' instead.
const call = { name: 'refund', arguments: { orderId: 'A1', cents: 2500 } };
const fetch = scriptedModel([
  { status: 429, headers: { 'retry-after': '1' } },
  { toolCalls: [call], fault: 'cut-arguments' },
  { toolCalls: [call, call] },
  '{"orderId": "A1", "refundedCents": "all of it"}',
  'Sorry! Here it is: {"orderId": "A1", "refundedCents": 2500}',
]);
const openai = createOpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'none', fetch });
const trace = mkdtempSync(join(tmpdir(), 'agentrig-'));

let refunds = 0;
const refund = createTool({
  id: 'refund',
  description: 'Refunds an order, in cents.',
  inputSchema: z.object({ orderId: z.string(), cents: z.number() }),
  execute: async () => ({ refundId: `re_${++refunds}` }),
});

const policies = { refund: { once: (args: { orderId: string }) => args.orderId } }; // +
const rig = createRig({ trace, record: true, gate: { tools: policies } }); // +
const agent = new Agent({
  id: 'support',
  name: 'Support',
  instructions: 'Help the customer.',
  model: rigModel(rig, openai('gpt-4o-mini')), // +
  tools: rigTools(rig, { refund }), // +
});
const work = () =>
  agent.generate('Order A1 never arrived. Refund its 2500 cents.', {
    structuredOutput: { schema: z.object({ orderId: z.string(), refundedCents: z.number() }) },
  });

const live = await rig.run({ id: 'ticket-42', budgetUsd: 0.1 }, work); // +
console.log(`Answer: ${JSON.stringify(live.object)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
console.log(`Cost: $${rig.cost.totalCostUsd.toFixed(6)}`);

const replayed = await rig.replay(join(trace, 'ticket-42.jsonl'), work);
console.log(`Replayed: ${JSON.stringify(replayed.object)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
rmSync(trace, { recursive: true });
