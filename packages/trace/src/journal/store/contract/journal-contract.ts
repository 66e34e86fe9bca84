import { mustBe } from '@agentrig/internal/arguments';
import type { ContractCase } from '@agentrig/internal/contract';
import type { JournalStore } from '../journal-store.js';
import { LISTS, PRUNING } from './lists.js';
import { LEASES, OWNERS, RACES, WRITES } from './owners.js';
import { Subject } from './subject.js';
import { TEXTS } from './texts.js';
import { WAITS } from './waits.js';

const LONG_LEASE_MS = 600_000;
const SHORT_LEASE_MS = 100;

/**
 * The requirements of a `JournalStore`, as cases for any test runner. Each case calls `makeStore`
 * once, and lists and prunes only runs of its own, so the database may be shared.
 *
 * Give the store the `leaseMs` that `makeStore` is passed, since one case waits on the real clock
 * for a lease to end. The cases cannot tell whether a write would survive a crash.
 *
 * @example
 * const cases = journalContract(({ leaseMs }) => myJournal(db, { leaseMs }));
 * for (const { name, run } of cases) test(name, run);
 */
export function journalContract(
  makeStore: (options: {
    /** The lease that the store must use. It is short for the cases that wait one out. */
    readonly leaseMs: number;
  }) => JournalStore | PromiseLike<JournalStore>,
): ContractCase[] {
  if (typeof makeStore !== 'function') throw mustBe('makeStore', 'a function', makeStore);
  const topics = {
    owners: OWNERS,
    leases: LEASES,
    writes: WRITES,
    waits: WAITS,
    texts: TEXTS,
    lists: LISTS,
    pruning: PRUNING,
    races: RACES,
  };
  return Object.entries(topics).flatMap(([topic, checks]) =>
    Object.entries(checks).map(([requirement, check]) => ({
      name: `${topic}: ${requirement}`,
      async run() {
        const leaseMs = checks === LEASES ? SHORT_LEASE_MS : LONG_LEASE_MS;
        const subject = new Subject(await makeStore({ leaseMs }));
        try {
          await check(subject.store, subject);
        } finally {
          await subject.cleanUp();
        }
      },
    })),
  );
}
