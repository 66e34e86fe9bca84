// Two ordinary agents of the OpenAI Agents SDK, which needs Node 22. The lines marked with + add agentrig.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/openai-agents';
import { scriptedModel } from '@agentrig/providers/testing';
import {
  Agent,
  OpenAIResponsesModel,
  run,
  setTraceProcessors,
  setTracingDisabled,
  tool,
} from '@openai/agents';
import OpenAI from 'openai';
import { z } from 'zod';

// The SDK would send its own traces to OpenAI.
process.env.OPENAI_AGENTS_DISABLE_TRACING = '1';
setTracingDisabled(true);
setTraceProcessors([]);

// A model on a bad day. Leave out `baseURL` and `fetch`, and give your key, to call the real one.
const call = { name: 'refund', arguments: { orderId: 'A1', cents: 2500 } };
const fetch = scriptedModel([
  { status: 429, headers: { 'retry-after': '1' } },
  { toolCalls: [{ name: 'transfer_to_Refunds' }] },
  { toolCalls: [call], fault: 'cut-arguments' },
  { toolCalls: [call, call] },
  '{"orderId": "A1", "refundedCents": "all of it"}',
  'Sorry! Here it is: {"orderId": "A1", "refundedCents": 2500}',
]);
const client = new OpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'none', fetch });
const trace = mkdtempSync(join(tmpdir(), 'agentrig-'));

let refunds = 0;
const refund = tool({
  name: 'refund',
  description: 'Refunds an order, in cents.',
  parameters: z.object({ orderId: z.string(), cents: z.number() }),
  execute: async () => ({ refundId: `re_${++refunds}` }),
});

const policies = { refund: { once: (args: { orderId: string }) => args.orderId } }; // +
const rig = createRig({ trace, record: true, gate: { tools: policies } }); // +
const model = rigModel(rig, new OpenAIResponsesModel(client, 'gpt-4o-mini')); // +
const refundAgent = new Agent({
  name: 'Refunds',
  model,
  tools: rigTools(rig, [refund]), // +
  outputType: z.object({ orderId: z.string(), refundedCents: z.number() }),
});
const triage = Agent.create({ name: 'Triage', model, handoffs: [refundAgent] });
const work = () => run(triage, 'Order A1 never arrived. Refund its 2500 cents.');

const live = await rig.run({ id: 'ticket-42', budgetUsd: 0.1 }, work); // +
console.log(`Answer from ${live.lastAgent?.name}: ${JSON.stringify(live.finalOutput)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
console.log(`Cost: $${rig.cost.totalCostUsd.toFixed(6)}`);

const replayed = await rig.replay(join(trace, 'ticket-42.jsonl'), work);
console.log(`Replayed: ${JSON.stringify(replayed.finalOutput)}`);
console.log(`Requests: ${fetch.requests.length}, refunds: ${refunds}`);
rmSync(trace, { recursive: true });
