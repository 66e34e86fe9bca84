// Runs a trial's attempts in other processes, where a crash is a real signal.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { serve } from '@agentrig/internal/testing/serve';
import type { Job } from './agent.js';
import { LONG_MS, openState, type Tables } from './databases.js';
import type { Course } from './lifeline.js';
import { type Attempted, type Report, type Runner, runTrial, type Trial } from './trial.js';
import { World } from './world.js';

/** The doomed process's lease. Nobody competes with it while it runs, so it may well be late. */
const SHORT_LEASE_MS = 300;

/** What a worker is sent. */
export interface Order {
  readonly job: Job;
  readonly course: Course;
  /** What it sends itself at the course's point. */
  readonly signal: 'SIGKILL' | 'SIGSTOP';
  readonly tables: Tables;
  readonly leaseMs: number;
  readonly worldUrl: string;
}

export type ProcessTrial = Omit<Trial, 'state' | 'world' | 'runner'> &
  Pick<Order, 'signal' | 'tables'>;

/** Three processes. One is stopped and then replaced, and the other two race to resume its run. */
export class Processes {
  readonly #workers = [startWorker(), startWorker(), startWorker()];

  /** One trial at a time. */
  async runTrial({ signal, tables, ...trial }: ProcessTrial): Promise<Report> {
    const [doomed, ...heirs] = this.#workers as [ChildProcess, ...ChildProcess[]];
    const world = new World();
    const server = await serve(async (request) =>
      world.send(new URL(request.url).pathname, await request.text()),
    );

    function order(worker: ChildProcess, job: Job, course: Course): Promise<Attempted> {
      const leaseMs = worker === doomed ? SHORT_LEASE_MS : LONG_MS;
      worker.send({ job, course, signal, tables, leaseMs, worldUrl: server.url } satisfies Order);
      return nextMessage(worker);
    }

    const runner: Runner = {
      start: (job, course) => order(doomed, job, course),
      resume: (job) =>
        Promise.all(
          heirs.map(
            async (heir) => (await order(heir, job, { stopAt: undefined, passed: [] })).ending,
          ),
        ),
    };
    if (signal === 'SIGSTOP') {
      runner.wake = async () => {
        doomed.kill('SIGCONT');
        return (await nextMessage(doomed)).ending;
      };
    }

    try {
      return await runTrial({ ...trial, state: openState(tables, LONG_MS), world, runner });
    } finally {
      doomed.kill('SIGKILL');
      this.#workers.splice(0, 1, startWorker());
      await server.close();
    }
  }

  close(): void {
    for (const worker of this.#workers) worker.kill('SIGKILL');
  }
}

/** It inherits this process's loader, and so imports the same packages. */
function startWorker(): ChildProcess {
  return fork(join(import.meta.dirname, 'worker.ts'));
}

async function nextMessage(worker: ChildProcess): Promise<Attempted> {
  const [message] = await once(worker, 'message');
  return message;
}
