// Runs a trial's attempts in this process, where a crash is the cutting of a lifeline.
import type { RigState } from '@agentrig/all';
import type { JournalStore } from '@agentrig/trace';
import type { Stack } from '../faults/stack.js';
import { attempt, type Job } from './agent.js';
import { lastingCheckpointer } from './checkpointer.js';
import { LONG_MS } from './databases.js';
import { type LateJournal, lateJournal } from './late-journal.js';
import { type Course, Lifeline, NO_STOP } from './lifeline.js';
import type { Attempted, Runner } from './trial.js';
import { ARGUMENTS, type World } from './world.js';

/**
 * The lease to open the state with. Nobody races for a run here, so its owner keeps it all the same,
 * and it is free at once after a crash. The rig is told that the lease is long.
 */
export const SHORTEST_LEASE_MS = 1;

interface InProcessOptions {
  readonly stack: Stack;
  readonly state: RigState;
  readonly world: World;
  readonly hasCheckpointer: boolean;
  /** Until the crash, the journal commits entries of this kind late. */
  readonly lateKind?: string | undefined;
}

export function inProcess(options: InProcessOptions): Runner {
  const { stack, state, world, hasCheckpointer, lateKind } = options;
  const connectCheckpointer = hasCheckpointer ? lastingCheckpointer() : undefined;
  const stored = state.journal as JournalStore;

  function run(job: Job, course: Course, late?: LateJournal): Promise<Attempted> {
    return new Promise((resolve, reject) => {
      const lifeline = new Lifeline(course, () => crash().then(resolve, reject));
      const { passed, points } = lifeline;

      async function crash(): Promise<Attempted> {
        await lifeline.cut();
        await expireClaims(state, job.tenant);
        return { ending: { type: 'stopped' }, passed, points, acknowledged: late?.acknowledged };
      }

      attempt(job, {
        stack,
        lifeline,
        state: { ...state, journal: withLongLease(late?.journal ?? stored) },
        send: world.send,
        onceLeaseMs: LONG_MS,
        thread: connectCheckpointer?.(lifeline),
      }).then((ending) => resolve({ ending, passed, points }), reject);
    });
  }

  const late = lateKind === undefined ? undefined : lateJournal(stored, lateKind);
  return {
    start: (job, course) => run(job, course, late),
    resume: async (job) => [(await run(job, NO_STOP)).ending],
  };
}

function withLongLease(journal: JournalStore): JournalStore {
  return { ...journal, leaseMs: LONG_MS };
}

/** Ends the leases on a dead attempt's `once` keys, in place of waiting for them. */
async function expireClaims({ gate: { once } }: RigState, tenant: string): Promise<void> {
  for (const toolName of ['refund', 'voucher']) {
    const id = { toolName, tenant, key: ARGUMENTS.orderId };
    const record = await once.inspect(id);
    if (record?.state === 'running') await once.renew(id, record.token, 0);
  }
}
