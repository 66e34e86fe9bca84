import { assertEqual } from '@agentrig/internal/contract';
import { APPROVAL, type Checks, entriesAt, OUTCOME } from './subject.js';

const APPROVED = { ...APPROVAL, decision: '"yes"' };

export const WAITS: Checks = {
  async 'each wait is decided once, and the last decision makes the run ready'(store, subject) {
    const lease = await subject.start();
    await subject.pause(lease, [OUTCOME, APPROVAL]);
    assertEqual(await store.decide(lease, 'other', '"yes"'), false, 'deciding a missing wait');
    assertEqual(await store.decide(subject.key(), APPROVAL.id, '"yes"'), false, 'a missing run');
    assertEqual(await store.decide(lease, APPROVAL.id, '"yes"'), true, 'the first decision');
    assertEqual(await store.decide(lease, APPROVAL.id, '"no"'), false, 'the second decision');
    await subject.expectRun(lease, { status: 'paused', waits: [OUTCOME, APPROVED] }, 'the run');

    // An empty decision is one all the same.
    await store.decide(lease, OUTCOME.id, '');
    const waits = [{ ...OUTCOME, decision: '' }, APPROVED];
    await subject.expectRun(lease, { status: 'ready', waits }, 'the run');
    assertEqual(await store.decide(lease, OUTCOME.id, '1'), false, 'the second decision');
  },

  async 'closing replaces the undecided waits, and keeps the decided ones'(store, subject) {
    const first = await subject.start();
    await subject.pause(first, [OUTCOME, APPROVAL]);
    await store.decide(first, APPROVAL.id, '"yes"');
    const next = { ...APPROVAL, id: 'next' };

    await subject.pause(await subject.resume(first, 'paused'), [next]);
    await subject.expectRun(first, { status: 'paused', waits: [APPROVED, next] }, 'the run');
    const changed = { ...APPROVAL, detail: '{"cents":2}' };
    await subject.pause(await subject.resume(first, 'paused'), [next, changed]);
    await subject.expectRun(first, { waits: [next, APPROVED] }, 'the run');
    await store.close(await subject.resume(first, 'paused'), { ...entriesAt(0), status: 'failed' });
    await subject.expectRun(first, { waits: [next, APPROVED] }, 'a run closed without waits');
    const ending = { ...entriesAt(0), status: 'done', waits: [] } as const;
    await store.close(await subject.resume(first, 'failed'), ending);
    await subject.expectRun(first, { status: 'done', waits: [APPROVED] }, 'the run');
  },

  async 'a decision made during an attempt is not lost when it pauses again'(store, subject) {
    const lease = await subject.resume(await subject.runWith('paused'), 'paused');
    assertEqual(await store.decide(lease, APPROVAL.id, '"yes"'), true, 'the decision');
    await subject.expectRun(lease, { status: 'running' }, 'the run');
    await subject.pause(lease, [APPROVAL]);
    await subject.expectRun(lease, { status: 'ready', waits: [APPROVED] }, 'the run');
  },

  async 'a finished run takes no decision'(store, subject) {
    const [canceled, done] = [await subject.runWith('paused'), await subject.runWith('paused')];
    await store.cancel(canceled);
    await store.close(await subject.resume(done, 'paused'), { ...entriesAt(0), status: 'done' });
    for (const key of [canceled, done]) {
      const before = await store.get(key);
      assertEqual(await store.decide(key, APPROVAL.id, '"yes"'), false, 'the decision');
      assertEqual(await store.get(key), before, 'the run');
    }
  },
};
