import type { Database } from '@agentrig/internal/sql/database';
import { rowKey, type Statement } from '@agentrig/internal/sql/statement';
import { repeatTtlOf } from '../durations.js';
import type { Owner, RepeatId, RepeatStore } from '../gate-store.js';
import { afterBegin, afterEnd, type History, NO_HISTORY } from '../repeat-history.js';
import { StateTable } from './state-table.js';

/** Each call has a row. So has each scope, whose `ownProgress` is the latest of all its calls'. */
export function sqlRepeats(database: Database, table: Statement): RepeatStore {
  const histories = new StateTable<History>(database, table);
  return {
    async begin(id, call) {
      const progress = await histories.change(scopeKeyOf(id), (entry) => ({
        answer: entry?.state.ownProgress,
      }));
      return histories.change(keyOf(id), (entry) => {
        const before = entry?.state ?? NO_HISTORY;
        const { history: state, answer } = afterBegin(before, call, progress);
        if (state === before) return { answer };
        return { answer, next: answer === 0 ? { state, ttlMs: repeatTtlOf(id) } : { state } };
      });
    },

    async end(id, token, digest, hasRun = true) {
      const isProgress = await histories.change(keyOf(id), (entry) => {
        if (!entry?.state.running.includes(token)) return { answer: false };
        const state = afterEnd(entry.state, token, digest, hasRun, id.isDurable);
        return { answer: state.ownProgress === token, next: { state } };
      });
      if (!isProgress) return;
      const next = { state: { ...NO_HISTORY, ownProgress: token }, ttlMs: repeatTtlOf(id) };
      await histories.change(scopeKeyOf(id), () => ({ answer: undefined, next }));
    },
  };
}

function keyOf({ tenant, scope, call }: RepeatId): string {
  return rowKey(tenant, scope, call);
}

function scopeKeyOf({ tenant, scope }: Owner): string {
  return rowKey(tenant, scope);
}
