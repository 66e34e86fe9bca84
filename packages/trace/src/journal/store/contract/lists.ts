// Finding runs, and removing them.

import { assert, assertEqual } from '@agentrig/internal/contract';
import type { JournalStore, RunFilter, RunKey } from '../journal-store.js';
import { APPROVAL, type Checks, entriesAt, OUTCOME, STATUSES } from './subject.js';

const HOUR_MS = 3_600_000;

const idsOf = (runs: readonly RunKey[]): string[] => runs.map(({ id }) => id).sort();

async function listed(store: JournalStore, filter: Omit<RunFilter, 'limit'>): Promise<string[]> {
  return idsOf((await store.list({ ...filter, limit: 1_000 })).runs);
}

export const LISTS: Checks = {
  async 'runs are found by status and by tenant'(store, subject) {
    const { tenant } = subject;
    for (const status of STATUSES) await subject.runWith(status, subject.key(status));
    const other = await subject.runWith('paused', { id: tenant, tenant: `${tenant}-other` });
    assertEqual(await listed(store, { tenant }), [...STATUSES].sort(), "a tenant's runs");
    for (const status of STATUSES) {
      const runs = [await store.get(subject.key(status))];
      assertEqual(await store.list({ tenant, status, limit: 1 }), { runs }, `the ${status} runs`);
    }
    const { createdAt: since } = await subject.get(other);
    const all = await listed(store, { status: 'paused', since });
    assert(all.includes(other.id), 'a list without a tenant to have the runs of every tenant');
  },

  async 'runs are found by what they still wait for'(store, subject) {
    const { tenant } = subject;
    const waits = { a: [APPROVAL], b: [APPROVAL, OUTCOME], c: [OUTCOME], d: [OUTCOME, APPROVAL] };
    for (const [id, own] of Object.entries(waits)) {
      await subject.pause(await subject.start(subject.key(id)), own);
    }
    await store.decide(subject.key('d'), OUTCOME.id, 'true');
    const found = [
      await listed(store, { tenant, waitingFor: 'approval' }),
      await listed(store, { tenant, waitingFor: 'unknown_outcome' }),
    ];
    assertEqual(found.map(String), ['a,b,d', 'b,c'], 'the runs that wait for each kind');
  },

  async 'runs are found by when they last changed'(store, subject) {
    const { tenant } = subject;
    const written = await subject.runWith('running', subject.key('written'));
    const closed = await subject.runWith('running', subject.key('closed'));
    const opened = await subject.runWith('stalled', subject.key('opened'));
    const decided = await subject.runWith('paused', subject.key('decided'));
    const canceled = await subject.runWith('failed', subject.key('canceled'));
    await subject.runWith('running');
    const idle = await subject.get(await subject.runWith('done'));
    const since = await subject.tick();

    await store.write(written, entriesAt(0));
    await store.close(closed, { ...entriesAt(0), status: 'done' });
    await subject.resume(opened, 'stalled');
    await store.decide(decided, APPROVAL.id, 'true');
    await store.cancel(canceled);
    const changed = idsOf([written, closed, opened, decided, canceled]);
    assertEqual(await listed(store, { tenant, since }), changed, 'the runs that changed');
    const fromThen = await listed(store, { tenant, since: idle.updatedAt });
    assert(fromThen.includes(idle.id), 'since to include its own millisecond');
  },

  async 'pages give each run once and the newest first, while runs come and go'(store, subject) {
    const { tenant } = subject;
    const oldest = await subject.start();
    await subject.tick();
    const leases = await Promise.all(Array.from({ length: 8 }, () => subject.start()));
    await subject.tick();
    await store.write(oldest, entriesAt(0));

    const seen: RunKey[] = [];
    let cursor: string | undefined;
    for (let page = 1; page <= 3; page++) {
      const found = await store.list({ tenant, limit: 3, cursor });
      ({ cursor } = found);
      seen.push(...found.runs);
      assertEqual(cursor === undefined, page === 3, `whether page ${page} of 3 is the last`);
      // The run that the cursor came from is gone before the next page, and newer ones have come.
      for (const run of found.runs.slice(-1)) await store.cancel(run);
      await store.prune({ tenant, statuses: ['canceled'], olderThanMs: 0, limit: 1 });
      await subject.start();
      await subject.start();
    }
    assertEqual(idsOf(seen), idsOf([oldest, ...leases]), 'the runs of all pages');
    assertEqual(seen.at(-1)?.id, oldest.id, 'the last run');
  },
};

export const PRUNING: Checks = {
  async 'only runs with the status, the age and the tenant are removed'(store, subject) {
    const { tenant } = subject;
    for (const status of STATUSES) await subject.runWith(status, subject.key(status));
    const other = await subject.runWith('done', { id: 'done', tenant: `${tenant}-other` });
    const filter = { tenant, statuses: STATUSES, olderThanMs: 0, limit: 100 };
    assertEqual(await store.prune({ ...filter, olderThanMs: HOUR_MS }), [], 'the old runs');
    assertEqual(await store.prune({ ...filter, statuses: [] }), [], 'the runs with no status');
    for (const status of STATUSES) {
      const removed = await store.prune({ ...filter, statuses: [status] });
      assertEqual(removed, [subject.key(status)], `the pruned ${status} runs`);
    }
    assertEqual(await listed(store, { tenant }), [], 'the runs that are left');
    await subject.expectRun(other, { status: 'done' }, "another tenant's run");
  },

  async 'no more than the limit are removed'(store, subject) {
    for (const status of ['done', 'done', 'canceled', 'canceled'] as const) {
      await subject.runWith(status);
    }
    const filter = { tenant: subject.tenant, statuses: STATUSES, olderThanMs: 0, limit: 3 };
    const counts = [(await store.prune(filter)).length, (await store.prune(filter)).length];
    assertEqual(counts, [3, 1], 'the numbers of pruned runs');
  },

  async 'a removed run leaves nothing to a new one with its id'(store, subject) {
    const lease = await subject.start();
    await store.close(lease, { ...entriesAt(0, '1'), status: 'paused', waits: [APPROVAL] });
    await store.prune({ tenant: subject.tenant, statuses: ['paused'], olderThanMs: 0, limit: 1 });
    assertEqual(await store.entries(lease), [], 'the entries of a removed run');
    await store.write(await subject.start(lease), entriesAt(0, '2'));
    await subject.expectRun(lease, { attempts: 1, waits: [] }, 'the new run');
    assertEqual(await store.entries(lease), ['2'], 'its entries');
  },
};
