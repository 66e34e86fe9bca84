// Who may write to a run, and what a write does.

import { assert, assertEqual } from '@agentrig/internal/contract';
import { APPROVAL, type Checks, entriesAt, eventually, OUTCOME, STATUSES } from './subject.js';

const RACERS = 12;
/** Beyond the lease itself, for a database with a coarse clock. */
const LAPSE_WAIT_MS = 2_000;

export const OWNERS: Checks = {
  async 'a run is created only with a setup, which it then keeps'(store, subject) {
    const key = subject.key();
    const missing = await store.open(subject.lease(key), { from: STATUSES });
    assertEqual(missing, { isOwned: false }, 'opening a missing run without a setup');
    assert((await store.get(key)) === undefined, 'get to give undefined for a missing run');
    assertEqual(await store.entries(key), [], 'the entries of a missing run');

    const lease = subject.lease(key);
    const created = await store.open(lease, { from: [], setup: '"first"' });
    const { createdAt } = await subject.get(key);
    const fresh = { ...key, status: 'running', attempts: 1, setup: '"first"', spentUsd: 0 };
    const run = { ...fresh, waits: [], createdAt, updatedAt: createdAt };
    assertEqual(created, { isOwned: true, run, entries: [] }, 'a new run');

    await store.close(lease, { offset: 0, entries: ['1', '2'], spentUsd: 0.25, status: 'stalled' });
    const resumed = await store.open(subject.lease(key), { from: ['stalled'], setup: '"second"' });
    const { updatedAt } = await subject.get(key);
    assertEqual(
      resumed,
      {
        isOwned: true,
        run: { ...run, attempts: 2, spentUsd: 0.25, updatedAt },
        entries: ['1', '2'],
      },
      'a resumed run',
    );
  },

  async 'a run is taken only from a status that is named'(store, subject) {
    for (const status of STATUSES) {
      const key = await subject.runWith(status);
      const run = await subject.get(key);
      assertEqual(run.status, status, 'the status');
      const from = STATUSES.filter((other) => other !== status);
      const refused = await store.open(subject.lease(key), { from, setup: '"other"' });
      assertEqual(refused, { isOwned: false, run }, `the refusal of a ${status} run`);
      assertEqual(await store.get(key), run, 'the run after a refusal');
    }
    for (const status of ['stalled', 'paused', 'ready', 'failed'] as const) {
      const key = await subject.resume(await subject.runWith(status), status);
      await subject.expectRun(key, { status: 'running', attempts: 2 }, `a ${status} run, taken`);
    }
  },

  async 'a run that was closed, taken, canceled or removed refuses its old owner'(store, subject) {
    const [removed, replaced] = [await subject.start(), await subject.start()];
    await store.prune({ tenant: subject.tenant, statuses: STATUSES, olderThanMs: 0, limit: 10 });
    await subject.start(replaced);

    const taken = await subject.runWith('failed');
    await subject.resume(taken, 'failed');
    const leases = [removed, replaced, taken];
    for (const status of STATUSES.slice(1)) leases.push(await subject.runWith(status));
    for (const lease of leases) {
      const before = await store.get(lease);
      const write = { offset: 0, entries: ['1'], spentUsd: 1, setup: '"late"' };
      const answers = [
        await store.write(lease, write),
        await store.write(lease, entriesAt(0)),
        await store.close(lease, { ...write, status: 'done' }),
        await store.close(lease, { ...write, status: 'paused', waits: [OUTCOME] }),
      ];
      assertEqual(answers, [false, false, false, false], "the answers to an old owner's writes");
      assertEqual([await store.get(lease), await store.entries(lease)], [before, []], 'its run');
    }
  },

  async 'an error is kept until the run is opened again'(store, subject) {
    const lease = await subject.start();
    await store.close(lease, { ...entriesAt(0), status: 'failed', error: 'The model is down.' });
    await subject.expectRun(lease, { status: 'failed', error: 'The model is down.' }, 'the run');
    await subject.resume(lease, 'failed');
    assert((await subject.get(lease)).error === undefined, 'opening a run to clear its error');
  },

  async 'only an unfinished run can be canceled'(store, subject) {
    assertEqual(await store.cancel(subject.key()), false, 'canceling a missing run');
    for (const status of STATUSES) {
      const key = await subject.runWith(status);
      const isFinished = status === 'done' || status === 'canceled';
      assertEqual(await store.cancel(key), !isFinished, `canceling a ${status} run`);
      await subject.expectRun(key, { status: isFinished ? status : 'canceled' }, 'the run');
    }
  },
};

export const LEASES: Checks = {
  async 'a lapsed lease stalls its run, and can be renewed until that is taken'(store, subject) {
    const [renewed, taken] = [await subject.start(), await subject.start()];
    await store.write(taken, entriesAt(0, '1'));
    await eventually(store.leaseMs + LAPSE_WAIT_MS, 'a run to stall after leaseMs', async () => {
      return (await subject.get(taken)).status === 'stalled';
    });
    const count = async (status: 'running' | 'stalled'): Promise<number> =>
      (await store.list({ tenant: subject.tenant, status, limit: 5 })).runs.length;
    assertEqual([await count('running'), await count('stalled')], [0, 2], 'the runs by status');

    // On a busy machine the new lease too may be over before it is seen.
    await eventually(LAPSE_WAIT_MS, 'a write to renew the lease', async () => {
      assert(await store.write(renewed, entriesAt(0)), 'a lapsed lease to be renewable');
      return (await subject.get(renewed)).status === 'running';
    });

    await subject.resume(taken, 'stalled');
    assertEqual(await store.write(taken, entriesAt(1, '2')), false, "the old owner's write");
    assertEqual(await store.entries(taken), ['1'], 'the entries');
  },
};

export const WRITES: Checks = {
  async 'entries keep their order, within a write and between writes'(store, subject) {
    const lease = await subject.start();
    const entries = Array.from({ length: 1_003 }, (_, index) => `${(index * 7) % 500}`);
    await store.write(lease, entriesAt(0, ...entries.slice(0, 1)));
    await store.write(lease, entriesAt(1, ...entries.slice(1, -2)));
    await store.close(lease, { ...entriesAt(1_001, ...entries.slice(-2)), status: 'done' });
    assert(`${await store.entries(lease)}` === `${entries}`, 'the entries as they were written');
  },

  async 'a write may be repeated, also as the start of a longer one'(store, subject) {
    const lease = await subject.start();
    for (const entries of [['1'], ['1'], ['1', '2'], ['1']]) {
      assertEqual(await store.write(lease, entriesAt(0, ...entries)), true, 'a repeated write');
    }
    await store.close(lease, { ...entriesAt(1, '2', '3'), status: 'stalled' });
    const opened = await store.open(subject.lease(lease), { from: ['stalled'] });
    assertEqual(opened.isOwned && opened.entries, ['1', '2', '3'], 'the entries');
  },

  async 'a write replaces the spending, and the setup if it has one'(store, subject) {
    const lease = await subject.start(undefined, '"first"');
    await store.write(lease, { offset: 0, entries: ['1'], spentUsd: 0.1 + 0.2 });
    await subject.expectRun(lease, { spentUsd: 0.1 + 0.2, setup: '"first"' }, 'the run');
    await store.write(lease, { offset: 1, entries: [], spentUsd: 1e-12, setup: '"second"' });
    await subject.expectRun(lease, { spentUsd: 1e-12, setup: '"second"' }, 'the run');
    await store.close(lease, { ...entriesAt(1), setup: '"third"', status: 'done' });
    await subject.expectRun(lease, { spentUsd: 0, setup: '"third"' }, 'the run');
  },

  async 'a write that arrives after a later one does not undo it'(store, subject) {
    const lease = await subject.start();
    const late = { offset: 0, entries: ['1'], spentUsd: 1, setup: '"early"' };
    await store.write(lease, { offset: 0, entries: ['1', '2'], spentUsd: 2, setup: '"later"' });
    await store.write(lease, late);
    await subject.expectRun(lease, { spentUsd: 2, setup: '"later"' }, 'the run');
  },

  async 'a write that would leave a gap is rejected'(store, subject) {
    const lease = await subject.start();
    const answer = await store.write(lease, entriesAt(1, '2')).catch(() => 'rejected');
    assertEqual([answer, await store.entries(lease)], ['rejected', []], 'the answer and entries');
  },
};

const race = <Answer>(racer: (index: number) => Promise<Answer>): Promise<Answer[]> =>
  Promise.all(Array.from({ length: RACERS }, (_, index) => racer(index)));

export const RACES: Checks = {
  async 'one of many owners gets a run'(store, subject) {
    for (const key of [subject.key(), await subject.runWith('stalled')]) {
      const answers = await race(() =>
        store.open(subject.lease(key), { from: ['stalled'], setup: '{}' }),
      );
      assertEqual(answers.filter(({ isOwned }) => isOwned).length, 1, 'the number of owners');
      const statuses = new Set(answers.map(({ run }) => run?.status));
      assertEqual([...statuses], ['running'], 'the status that all are told');
    }
  },

  async 'a new owner is given every entry that the old one commits'(store, subject) {
    await race(async (index) => {
      const old = await subject.start();
      const write = () => store.write(old, entriesAt(0, '1'));
      const early = index % 2 === 0 ? write() : undefined;
      const opening = store.open(subject.lease(old), { from: ['running', 'stalled'] });
      const [isWritten, opened] = await Promise.all([early ?? write(), opening]);
      const entries = isWritten ? ['1'] : [];
      assertEqual(opened.isOwned && opened.entries, entries, 'the entries that open gave');
      assertEqual(await store.entries(old), entries, 'the entries');
    });
  },

  async 'one of many decisions on a wait counts'(store, subject) {
    const key = await subject.runWith('paused');
    const answers = await race((index) => store.decide(key, APPROVAL.id, `${index}`));
    assertEqual(answers.filter(Boolean).length, 1, 'the number of decisions');
    const waits = [{ ...APPROVAL, decision: `${answers.indexOf(true)}` }];
    await subject.expectRun(key, { waits }, 'the run');
  },

  async 'decisions on different waits all count, also while the run closes'(store, subject) {
    const waits = Array.from({ length: RACERS }, (_, index) => ({ ...APPROVAL, id: `${index}` }));
    const first = await subject.start();
    await subject.pause(first, waits);
    const lease = await subject.resume(first, 'paused');
    await race(async (index) => {
      if (index === RACERS / 2) await subject.pause(lease, waits);
      await store.decide(lease, `${index}`, 'true');
    });
    const decided = waits.map((wait) => ({ ...wait, decision: 'true' }));
    await subject.expectRun(lease, { status: 'ready', waits: decided }, 'the run');
  },

  async 'a run is either finished or canceled'(store, subject) {
    await race(async () => {
      const lease = await subject.start();
      const [isCanceled, isDone] = await Promise.all([
        store.cancel(lease),
        store.close(lease, { ...entriesAt(0), status: 'done' }),
      ]);
      assert(isDone !== isCanceled, 'exactly one of close and cancel to succeed');
      await subject.expectRun(lease, { status: isDone ? 'done' : 'canceled' }, 'the run');
    });
  },
};
