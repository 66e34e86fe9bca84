// Compares the CPU time of jobs. They take turns, so that a busy machine slows them alike, and all
// run equally often, so that the compiler has had as long to optimize each.
import { join } from 'node:path';
import { Child } from '../child.js';
import type { FirstRun, Job, Order, Reading } from './perform.js';

/** A job in a process of its own, which has run it once. */
export interface Contender extends FirstRun {
  readonly child: Child<Order, Reading>;
}

// Each of these is CPU time of the slowest contender.
const TURN_MS = 200;
const WARM_UP_MS = 4000;
const TIMED_MS = 3000;

const MIN_RUNS = 3;

export async function start(job: Job): Promise<Contender> {
  const script = join(import.meta.dirname, 'perform.ts');
  const child = new Child<Order, Reading>(script, [JSON.stringify(job)]);
  return { child, ...(await child.nextMessage<FirstRun>()) };
}

/** The mean milliseconds of CPU time that a run takes each contender. It stops them afterwards. */
export async function cpuMsPerRun(contenders: readonly Contender[]): Promise<number[]> {
  await takeTurns(contenders, WARM_UP_MS);
  const times = await takeTurns(contenders, TIMED_MS);
  for (const { child } of contenders) child.stop();
  return times;
}

async function takeTurns(contenders: readonly Contender[], forMs: number): Promise<number[]> {
  const lanes = contenders.map(({ child }) => ({ child, ms: 0 }));
  let runsSoFar = 0;
  let slowestMs = 0;
  while (slowestMs < forMs || runsSoFar < MIN_RUNS) {
    const runs = runsSoFar === 0 ? 1 : Math.ceil((TURN_MS * runsSoFar) / slowestMs);
    for (const lane of lanes) lane.ms += (await lane.child.ask({ runs })).cpuMs;
    runsSoFar += runs;
    slowestMs = Math.max(...lanes.map(({ ms }) => ms));
  }
  return lanes.map(({ ms }) => ms / runsSoFar);
}
