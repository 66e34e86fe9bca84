// Runs the job in its argument once, and then as often as its parent asks.
// Each job has a process of its own, because before Node 24 a rig's AsyncLocalStorage slows every
// promise of its process, and so would slow the agent that it is compared with.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRig } from '@agentrig/all';
import { AGENTS } from './agents.js';
import { TASKS } from './task.js';

export interface Job {
  readonly agent: keyof typeof AGENTS;
  readonly task: keyof typeof TASKS;
  readonly size: number;
  /** `context` is the agent without a rig, inside an AsyncLocalStorage. */
  readonly rig: 'none' | 'context' | 'traced' | 'recorded' | 'replayed';
  /** The folder to write to, or the recording to replay. */
  readonly trace: string;
}

export interface FirstRun {
  /** By how much the first run grew the process, at its peak. */
  readonly peakMb: number;
  readonly traceFile: string;
}

export interface Order {
  readonly runs: number;
}

export interface Reading {
  /** Of all threads since the last message, so that garbage collection and compiling count. */
  readonly cpuMs: number;
}

const job: Job = JSON.parse(process.argv[2] ?? '');
const agent = AGENTS[job.agent];
const task = TASKS[job.task](job.size);
const expected = task.chunks.join('');
const storage = new AsyncLocalStorage();
let traceFile = '';

const rssBefore = process.memoryUsage.rss();
await perform();
const peakMb = (process.resourceUsage().maxRSS * 1024 - rssBefore) / 1e6;
let lastUsage = process.cpuUsage();

process.on('disconnect', () => process.exit());
process.on('message', async (order: Order) => process.send?.(await carryOut(order)));
process.send?.({ peakMb, traceFile } satisfies FirstRun);

async function carryOut({ runs }: Order): Promise<Reading> {
  for (let run = 0; run < runs; run++) await perform();
  const { user, system } = process.cpuUsage(lastUsage);
  lastUsage = process.cpuUsage();
  return { cpuMs: (user + system) / 1000 };
}

async function perform(): Promise<void> {
  const given = await answer();
  if (given !== expected) throw new Error(`The agent gave a wrong answer: ${given?.slice(0, 100)}`);
}

/** A new rig each time, so that nothing is left from the last. */
function answer(): Promise<string | undefined> {
  const { trace } = job;
  if (job.rig === 'none') return agent(task, undefined);
  if (job.rig === 'context') return storage.run(job, () => agent(task, undefined));
  if (job.rig === 'replayed') {
    const rig = createRig();
    return rig.replay(trace, () => agent(task, rig));
  }
  const rig = createRig({ budgetUsd: 1000, trace, record: job.rig === 'recorded' });
  return rig.run((run) => {
    traceFile = run.traceFile ?? '';
    return agent(task, rig);
  });
}
