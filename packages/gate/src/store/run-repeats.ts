import type { RunState } from '../gate-hooks.js';
import type { GateStore, RepeatStore } from './gate-store.js';
import { afterBegin, afterEnd, type History, NO_HISTORY } from './repeat-history.js';

/** The scope's latest progress. Every other key is the digest of a call. */
const PROGRESS = 'progress';

/**
 * The store of a call whose scope only its durable run can use. Such a run has one owner, so its
 * loop counts need no request: they go into the writes that its journal makes anyway.
 */
export function withRepeatsIn(state: RunState, store: GateStore): GateStore {
  const { circuits, once, timeoutMs } = store;
  return { circuits, once, timeoutMs, repeats: runRepeats(state) };
}

function runRepeats(state: RunState): RepeatStore {
  return {
    begin({ call }, attempt) {
      const before = (state.get(call) as History | undefined) ?? NO_HISTORY;
      const { history, answer } = afterBegin(
        before,
        attempt,
        state.get(PROGRESS) as string | undefined,
      );
      state.set(call, history);
      return answer;
    },

    end({ call }, token, digest, hasRun = true) {
      const before = state.get(call) as History | undefined;
      if (!before?.running.includes(token)) return;
      const history = afterEnd(before, token, digest, hasRun, true);
      state.set(call, history);
      if (history.ownProgress === token) state.set(PROGRESS, token);
    },
  };
}
