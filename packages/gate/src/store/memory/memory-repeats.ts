import { REPEAT_TTL_MS, type RepeatId, type RepeatStore } from '../gate-store.js';
import type { RecentMap } from './recent-map.js';

export interface History {
  /** The tokens of calls that have not ended. They count, or parallel calls would all pass. */
  running: string[];
  /** How many calls in a row gave the result with this digest. */
  count: number;
  digest?: string;
  refusedTurns: number;
  lastRefusedTurn?: string | undefined;
  expiresAt: number;
}

export function memoryRepeats(histories: RecentMap<History>): RepeatStore {
  function historyOf(id: RepeatId): History {
    const known = histories.get(id, id.call);
    if (known && Date.now() < known.expiresAt) return known;
    const fresh = { running: [], count: 0, refusedTurns: 0, expiresAt: 0 };
    histories.set(id, id.call, fresh);
    return fresh;
  }

  return {
    begin(id, { token, turn, maxRepeats }) {
      const history = historyOf(id);
      if (history.running.includes(token)) return 0;
      if (history.count + history.running.length < maxRepeats) {
        history.running = [...history.running, token];
        history.expiresAt = Date.now() + REPEAT_TTL_MS;
        return 0;
      }
      if (history.lastRefusedTurn !== turn) history.refusedTurns++;
      history.lastRefusedTurn = turn;
      return history.refusedTurns;
    },

    end(id, token, digest) {
      const history = histories.get(id, id.call);
      if (!history?.running.includes(token)) return;
      history.running = history.running.filter((other) => other !== token);
      if (digest === undefined) return;
      if (history.digest !== undefined && history.digest !== digest) {
        history.count = 0;
        history.refusedTurns = 0;
        history.lastRefusedTurn = undefined;
      }
      history.digest = digest;
      history.count++;
    },
  };
}
