// One process of the race. Its side effect is a line in a file that all of them append to.
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { AgenticGate } from '@agentrig/gate';
import { z } from 'zod';
import { openStore } from './open-store.test-support.js';

const LANES = 8;

const [kind = '', url = '', ledger = '', keyCount, role] = process.argv.slice(2);
const keys = Number(keyCount);
const told = (word: string): Promise<void> =>
  new Promise((resolve) => process.on('message', (message) => message === word && resolve()));
const [go, killed, restarted] = [told('go'), told('killed'), told('restarted')];
process.on('disconnect', () => process.exit());

const { store } = await openStore(kind, url, 500);
let executions = 0;
const gate = new AgenticGate({
  store,
  onceLeaseMs: 1_500,
}).registerTool({
  name: 'refund',
  schema: z.object({ order: z.number() }),
  once: ({ order }) => order,
  async execute({ order }) {
    appendFileSync(ledger, `${order}\n`);
    if (role === 'victim' && ++executions === 20) {
      process.send?.({ type: 'mid-call', order });
      await new Promise(() => {});
    }
    await setTimeout(2);
    return `refund of ${order}`;
  },
});

/** Calls until there is an answer, as a retried run would. */
async function refund(order: number): Promise<unknown> {
  for (;;) {
    const result = await gate.interceptAndExecute('refund', { order });
    if (result.reason !== 'store-unavailable') return result.data ?? result.reason;
    await setTimeout(50);
  }
}

async function refundAll(before?: (order: number) => Promise<void>): Promise<unknown[]> {
  const orders = Array.from({ length: keys }).keys();
  const answers: unknown[] = [];
  async function lane(): Promise<void> {
    for (const order of orders) {
      await before?.(order);
      answers[order] = await refund(order);
    }
  }
  await Promise.all(Array.from({ length: LANES }, lane));
  return answers;
}

process.send?.({ type: 'ready' });
await go;
await refundAll(async (order) => {
  // Leaves the victim keys to win, however slow it is.
  if (role !== 'victim' && order >= keys * 0.3) await killed;
  if (role !== 'victim' && order === keys / 2) process.send?.({ type: 'halfway' });
});
await restarted;
process.send?.({ type: 'finished', answers: await refundAll() });
