// Runs a trial's attempts in other processes, where a crash is a real signal.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { serve } from '@agentrig/internal/testing/serve';
import type { Job } from './agent.js';
import { LONG_MS, openState, type Tables } from './databases.js';
import { type Course, NO_STOP } from './lifeline.js';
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

/** Three processes. One is stopped, and the other two race to resume its run. */
export class Processes {
  readonly #heirs = [startWorker(), startWorker()];
  #doomed: ChildProcess | undefined;

  /** One trial at a time. */
  async runTrial({ signal, tables, ...trial }: ProcessTrial): Promise<Report> {
    const doomed = this.#doomed ?? startWorker();
    this.#doomed = doomed;
    const world = new World();
    // The winner of a race is kept waiting until the loser has given up, so that the two do meet.
    let raceOver: Promise<unknown> | undefined;
    const server = await serve(async (request) => {
      await raceOver;
      return world.send(new URL(request.url).pathname, await request.text());
    });

    function order(worker: ChildProcess, job: Job, course: Course): Promise<Attempted> {
      const leaseMs = worker === doomed ? SHORT_LEASE_MS : LONG_MS;
      worker.send({ job, course, signal, tables, leaseMs, worldUrl: server.url } satisfies Order);
      return nextMessage(worker);
    }

    const runner: Runner = {
      start: (job, course) => order(doomed, job, course),
      resume: async (job) => {
        const racers = this.#heirs.map((heir) => order(heir, job, NO_STOP));
        raceOver = Promise.race(racers);
        return (await Promise.all(racers)).map(({ ending }) => ending);
      },
    };
    if (signal === 'SIGSTOP') {
      runner.wake = async () => {
        doomed.kill('SIGCONT');
        return (await nextMessage(doomed)).ending;
      };
    }

    const report = await runTrial({ ...trial, state: openState(tables, LONG_MS), world, runner });
    await server.close();
    if (!report.woken) {
      doomed.kill('SIGKILL');
      this.#doomed = undefined;
    }
    return report;
  }

  close(): void {
    for (const worker of [...this.#heirs, this.#doomed]) worker?.kill('SIGKILL');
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
