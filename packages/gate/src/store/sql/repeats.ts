import type { Database } from '@agentrig/internal/sql/database';
import { rowKey, type Statement } from '@agentrig/internal/sql/statement';
import { REPEAT_TTL_MS, type RepeatId, type RepeatStore } from '../gate-store.js';
import { StateTable } from './state-table.js';

/** What the loop guard knows of one call in one scope. */
interface History {
  /** The tokens of the calls that have begun and not ended. */
  readonly running: readonly string[];
  /** How many results in a row had `digest`. */
  readonly results: number;
  readonly digest?: string;
  readonly refusedTurns: number;
  readonly lastRefusedTurn?: string;
}

const EMPTY: History = { running: [], results: 0, refusedTurns: 0 };

export function sqlRepeats(database: Database, table: Statement): RepeatStore {
  const histories = new StateTable<History>(database, table);
  return {
    begin: (id, { token, turn, maxRepeats }) =>
      histories.change(keyOf(id), (entry) => {
        const history = entry?.state ?? EMPTY;
        const { running, results, refusedTurns } = history;
        if (running.includes(token)) return { answer: 0 };
        if (running.length + results < maxRepeats) {
          const state = { ...history, running: [...running, token] };
          return { answer: 0, next: { state, ttlMs: REPEAT_TTL_MS } };
        }
        if (turn === history.lastRefusedTurn) return { answer: refusedTurns };
        const state = { ...history, refusedTurns: refusedTurns + 1, lastRefusedTurn: turn };
        return { answer: state.refusedTurns, next: { state } };
      }),

    end: (id, token, digest) =>
      histories.change(keyOf(id), (entry) => {
        if (!entry?.state.running.includes(token)) return { answer: undefined };
        const running = entry.state.running.filter((other) => other !== token);
        const state = { ...withResult(entry.state, digest), running };
        return { answer: undefined, next: { state } };
      }),
  };
}

function keyOf({ tenant, scope, call }: RepeatId): string {
  return rowKey(tenant, scope, call);
}

/** A result that differs from the last starts the counts again. */
function withResult(history: History, digest: string | undefined): History {
  if (digest === undefined) return history;
  const kept = history.digest === undefined || history.digest === digest ? history : EMPTY;
  return { ...kept, digest, results: kept.results + 1 };
}
