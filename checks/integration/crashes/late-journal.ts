import type { JournalStore } from '@agentrig/trace';
import { entryNamer } from './journal-entries.js';

export interface LateJournal {
  readonly journal: JournalStore;
  /** Every entry that it has claimed to commit. */
  readonly acknowledged: readonly string[];
}

/**
 * A faulty journal, which the sweep must catch. It acknowledges a write that has an entry of this
 * kind at once, and commits it only with the next write that has none. That moves the write behind
 * whatever the agent does on the strength of it.
 */
export function lateJournal(store: JournalStore, kind: string): LateJournal {
  const acknowledged: string[] = [];
  const nameOf = entryNamer();
  const held: (() => Promise<unknown>)[] = [];

  async function commitHeld(): Promise<void> {
    for (const commit of held.splice(0)) await commit();
  }

  const journal: JournalStore = {
    ...store,
    async write(lease, write) {
      acknowledged.push(...write.entries);
      held.push(() => store.write(lease, write));
      const isLate = write.entries.map(nameOf).some((name) => name.startsWith(kind));
      if (!isLate && write.entries.length > 0) await commitHeld();
      return true;
    },
    async close(lease, ending) {
      acknowledged.push(...ending.entries);
      await commitHeld();
      return store.close(lease, ending);
    },
  };
  return { journal, acknowledged };
}
