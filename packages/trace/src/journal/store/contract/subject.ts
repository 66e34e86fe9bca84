import { assert, assertEqual } from '@agentrig/internal/contract';
import { sleep } from '@agentrig/internal/timers';
import type {
  JournalStore,
  JournalWrite,
  RunEnding,
  RunKey,
  RunLease,
  RunStatus,
  StoredRun,
} from '../journal-store.js';

/** The cases of one topic, by their requirement. */
export type Checks = Record<string, (store: JournalStore, subject: Subject) => Promise<void>>;

export const STATUSES: readonly RunStatus[] = [
  'running',
  'stalled',
  'paused',
  'ready',
  'done',
  'failed',
  'canceled',
];
export const APPROVAL = { id: 'approval', kind: 'approval', detail: '{"cents":1}' } as const;
export const OUTCOME = { id: 'outcome', kind: 'unknown_outcome', detail: '{"key":"A1"}' } as const;

const POLL_MS = 10;
/** Enough for a database whose clock counts whole seconds. */
const CLOCK_WAIT_MS = 3_000;

/** The store under test, with what the cases share. One serves one run of one case. */
export class Subject {
  /** No other case has runs of this tenant. */
  readonly tenant = `contract-${crypto.randomUUID()}`;
  readonly store: JournalStore;
  readonly #opened: RunKey[] = [];

  constructor(store: JournalStore) {
    this.store = store;
  }

  /** A lease with a new owner, for a run that may or may not exist. */
  lease({ id, tenant }: RunKey = this.key()): RunLease {
    this.#opened.push({ id, tenant });
    return { id, tenant, owner: crypto.randomUUID() };
  }

  key(id: string = crypto.randomUUID()): RunKey {
    return { id, tenant: this.tenant };
  }

  /** Creates a run, and gives its lease. */
  async start(key?: RunKey, setup = '{}'): Promise<RunLease> {
    const lease = this.lease(key);
    const { isOwned } = await this.store.open(lease, { from: [], setup });
    assert(isOwned, 'a new run to be created');
    return lease;
  }

  /** Takes a run that has `status`, and gives the new lease. */
  async resume(key: RunKey, status: RunStatus): Promise<RunLease> {
    const lease = this.lease(key);
    const { isOwned } = await this.store.open(lease, { from: [status] });
    assert(isOwned, `a ${status} run to be taken`);
    return lease;
  }

  /** Creates a run without entries that has `status`, and gives the lease of its first attempt. */
  async runWith(status: RunStatus, key?: RunKey): Promise<RunLease> {
    const lease = await this.start(key);
    if (status === 'canceled') await this.store.cancel(lease);
    else if (status === 'paused' || status === 'ready') await this.pause(lease, [APPROVAL]);
    else if (status !== 'running') await this.store.close(lease, { ...entriesAt(0), status });
    if (status === 'ready') await this.store.decide(lease, APPROVAL.id, 'true');
    return lease;
  }

  async pause(lease: RunLease, waits: RunEnding['waits']): Promise<void> {
    const isClosed = await this.store.close(lease, { ...entriesAt(0), status: 'paused', waits });
    assert(isClosed, "the owner's close to be accepted");
  }

  async get(key: RunKey): Promise<StoredRun> {
    const run = await this.store.get(key);
    assert(run, 'the run to exist');
    return run;
  }

  /** Compares only the fields that `expected` has. */
  async expectRun(key: RunKey, expected: Partial<StoredRun>, subject: string): Promise<void> {
    const fields = Object.entries(await this.get(key)).filter(([name]) => name in expected);
    assertEqual(Object.fromEntries(fields), expected, subject);
  }

  /** Waits until the store's clock has moved on, and gives its reading. */
  async tick(): Promise<number> {
    const clock = await this.start({ id: crypto.randomUUID(), tenant: `${this.tenant}-clock` });
    const { createdAt } = await this.get(clock);
    let now = createdAt;
    await eventually(CLOCK_WAIT_MS, 'a write to move updatedAt', async () => {
      await this.store.write(clock, entriesAt(0));
      now = (await this.get(clock)).updatedAt;
      return now > createdAt;
    });
    return now;
  }

  /** No run is left for `rig.runs.recover` to find. One without a tenant cannot be pruned alone. */
  async cleanUp(): Promise<void> {
    for (const tenant of new Set(this.#opened.map((key) => key.tenant))) {
      if (!tenant?.startsWith(this.tenant)) continue;
      await this.store.prune({ tenant, statuses: STATUSES, olderThanMs: 0, limit: 1_000 });
    }
    for (const key of this.#opened) {
      if (!key.tenant?.startsWith(this.tenant)) await this.store.cancel(key);
    }
  }
}

export function entriesAt(offset: number, ...entries: string[]): JournalWrite {
  return { offset, entries, spentUsd: 0 };
}

export async function eventually(
  limitMs: number,
  expectation: string,
  holds: () => Promise<boolean>,
): Promise<void> {
  for (let waitedMs = 0; !(await holds()); waitedMs += POLL_MS) {
    assert(waitedMs < limitMs, expectation);
    await sleep(POLL_MS, undefined);
  }
}
