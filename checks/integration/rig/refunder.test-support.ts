// One process of processes.test.ts. Arguments: the key prefix and the model's address.
import '@agentrig/internal/testing/network-guard';
import { once } from 'node:events';
import { Budget, createRig, handleResponse } from '@agentrig/all';
import { redisBudgetStore, redisGateStore } from '@agentrig/all/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import OpenAI from 'openai';
import { createClient } from 'redis';

const [prefix, baseURL] = process.argv.slice(2);
const client = await createClient({ url: redisUrl }).connect();
const storeOptions = { prefix, timeoutMs: 50_000 };
const budget = new Budget({
  limitUsd: 1,
  key: 'acme',
  store: redisBudgetStore(client, storeOptions),
});
const rig = createRig({
  gate: {
    store: redisGateStore(client, storeOptions),
    tools: { refund: { once: (args) => args.orderId } },
  },
});
rig.gate.registerTool({
  name: 'refund',
  schema: { type: 'object', properties: { orderId: { type: 'string' } } },
  execute: async () => ({ refundNumber: await client.incr(`${prefix}:refunds`) }),
});
const openai = new OpenAI({ baseURL, apiKey: 'test', maxRetries: 0, fetch: rig.fetch });

process.send?.('ready');
await once(process, 'message');
const answer = await rig.run({ tenant: 'acme', budgets: [budget] }, async () => {
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: 'Refund A1.' }];
  for (;;) {
    const request = { model: 'gpt-4o-mini', messages, tools: rig.gate.specs('openai') };
    const turn = await handleResponse(rig.gate, await openai.chat.completions.create(request));
    if (turn.done) return turn.text;
    messages.push(...turn.messages);
  }
});
process.send?.(answer, () => process.exit());
