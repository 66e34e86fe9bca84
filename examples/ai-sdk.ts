// An ordinary AI SDK agent. The five lines marked with + add agentrig.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { Output, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';

// A model on a bad day. Leave out `baseURL` and `fetch`, and give your key, to call the real one.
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
const refund = tool({
  description: 'Refunds an order, in cents.',
  inputSchema: z.object({ orderId: z.string(), cents: z.number() }),
  execute: async () => ({ refundId: `re_${++refunds}` }),
});

const policies = { refund: { once: (args: { orderId: string }) => args.orderId } }; // +
const rig = createRig({ trace, record: true, gate: { tools: policies } }); // +
const agent = new ToolLoopAgent({
  model: rigModel(rig, openai('gpt-4o-mini')), // +
  tools: rigTools(rig, { refund }), // +
  output: Output.object({ schema: z.object({ orderId: z.string(), refundedCents: z.number() }) }),
});
const work = () => agent.generate({ prompt: 'Order A1 never arrived. Refund its 2500 cents.' });

const live = await rig.run({ id: 'ticket-42', budgetUsd: 0.1 }, work); // +
console.log(`Answer: ${JSON.stringify(live.output)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
console.log(`Cost: $${rig.cost.totalCostUsd.toFixed(6)}`);

const replayed = await rig.replay(join(trace, 'ticket-42.jsonl'), work);
console.log(`Replayed: ${JSON.stringify(replayed.output)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
rmSync(trace, { recursive: true });
