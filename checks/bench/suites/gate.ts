import '@agentrig/internal/testing/network-guard';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { AgenticGate } from '@agentrig/gate';
import { ConsecutiveBreaker, circuitBreaker, handleAll } from 'cockatiel';
import { z } from 'zod';
import { type Figure, race, report } from '../measure.js';

const SCOPES = 1_000_000;

const schema = z.object({ orderId: z.string(), amount: z.number().positive() });
const execute = async ({ amount }: z.infer<typeof schema>): Promise<number> => amount;
const refund = { name: 'refund', schema, execute };
const args = { orderId: 'A1', amount: 25 };
const call = { scope: 'ticket-42', tenant: 'acme' };

const breaker = circuitBreaker(handleAll, {
  halfOpenAfter: 30_000,
  breaker: new ConsecutiveBreaker(3),
});
const peer = (): Promise<number> => breaker.execute(() => execute(schema.parse(args)));

report([
  { name: 'gated call', ...(await besidePeer(0)), target: { atMost: 10 } },
  { name: 'gated call while 1,000 other scopes have failures', ...(await besidePeer(1_000)) },
  await callWithOnceKey(),
  await memoryOverScopes(),
]);

async function besidePeer(failingScopes: number): Promise<Omit<Figure, 'name'>> {
  const gate = new AgenticGate().registerTool(refund);
  for (let scope = 0; scope < failingScopes; scope++) {
    await gate.interceptAndExecute('refund', {}, { scope: `failing-${scope}` });
  }
  const ns = await race({ peer, gated: () => gate.interceptAndExecute('refund', args, call) });
  return {
    value: ns.gated / ns.peer,
    unit: "x a Zod parse in cockatiel's breaker",
    detail: `${Math.round(ns.gated)} ns against ${Math.round(ns.peer)} ns`,
  };
}

async function callWithOnceKey(): Promise<Figure> {
  const gate = new AgenticGate({ maxRepeats: 3, onceTtlMs: 100 });
  gate.registerTool({ ...refund, once: ({ orderId }) => orderId });
  let order = 0;
  const ns = await race({
    once: () => gate.interceptAndExecute('refund', { orderId: `A${order++}`, amount: 25 }, call),
  });
  return {
    name: 'call with a new once key and the loop guard',
    value: ns.once / 1_000,
    unit: 'µs',
  };
}

/** Every scope leaves a failure and a call's history behind, which is the most that one can. */
async function memoryOverScopes(): Promise<Figure> {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const heapMb = (): number => {
    collect();
    return process.memoryUsage().heapUsed / 1e6;
  };
  const gate = new AgenticGate({ maxRepeats: 3 }).registerTool({
    ...refund,
    validate: () => false,
  });
  const before = heapMb();
  let peak = 0;
  for (let scope = 1; scope <= SCOPES; scope++) {
    await gate.interceptAndExecute('refund', args, { scope: `ticket-${scope}` });
    // Just short of a round number, where the store is at its fullest.
    if ((scope + 1) % 200_000 === 0) peak = Math.max(peak, heapMb() - before);
  }
  return { name: 'heap over a million scopes', value: peak, unit: 'MB', target: { atMost: 150 } };
}
