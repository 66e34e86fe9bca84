// A process that makes the attempts that it is sent, and really dies or freezes at its point.
import '@agentrig/internal/testing/network-guard';
import { loadStack } from '../faults/load-stack.js';
import { attempt } from './agent.js';
import { networkFetch } from './connections.js';
import { openState } from './databases.js';
import { Lifeline } from './lifeline.js';
import type { Order } from './processes.js';
import type { Attempted } from './trial.js';

const tell = (message: Attempted) => process.send?.(message);

process.on('disconnect', () => process.exit());
process.on('message', async ({ job, course, signal, tables, leaseMs, worldUrl }: Order) => {
  const lifeline = new Lifeline(course, () => {
    // A message this short is written before `send` returns.
    tell({ ending: { type: 'stopped' }, passed: [], points: [] });
    process.kill(process.pid, signal);
  });
  const ending = await attempt(job, {
    stack: await loadStack(job.stack),
    lifeline,
    state: openState(tables, leaseMs),
    send: (path, body) => networkFetch(worldUrl + path, { method: 'POST', body }),
    onceLeaseMs: leaseMs,
  });
  tell({ ending, passed: lifeline.passed, points: lifeline.points });
});
