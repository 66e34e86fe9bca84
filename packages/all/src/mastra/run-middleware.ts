// What a model on Mastra has to know of its run.

import type { Middleware } from '@agentrig/providers/internal/language-model';
import { failedToolsIn, withoutEarlierAttempts } from '@agentrig/providers/internal/mastra';
import type { Rig } from '../rig/rig.js';
import { RIG_PARTS } from '../rig/rig-parts.js';
import type { Run } from '../rig/run.js';

/** By the clock of a process, as Mastra's stamps are, and not by the database's. */
const FIRST_OPENED_AT = 'mastra.firstOpenedAt';

export function activeRun(rig: Rig): Run | undefined {
  return RIG_PARTS.readFrom(rig)?.runs.active;
}

/** Mastra's memory keeps a turn that failed or ended. A resumed run takes that turn again, so it must not recall it. */
export function forgettingEarlierAttempts(rig: Rig): Middleware {
  return {
    async transformParams({ params }) {
      const journal = activeRun(rig)?.durable;
      if (!journal) return params;
      const { state, openedAt } = journal;
      const from = state.get(FIRST_OPENED_AT);
      if (from === undefined) state.set(FIRST_OPENED_AT, openedAt);
      if (typeof from !== 'number' || from === openedAt) return params;
      return { ...params, prompt: withoutEarlierAttempts(params.prompt, { from, to: openedAt }) };
    },
  };
}

/**
 * Mastra makes a result of whatever a sub-agent, a workflow or a tool throws. If that was a spent
 * budget, the agent fails with it here, before its model is shown the result.
 */
export function stoppingOnSpentBudget(rig: Rig): Middleware {
  return {
    async transformParams({ params }) {
      const spentInside = activeRun(rig)?.progress.spentInside;
      if (!spentInside?.size) return params;
      const name = failedToolsIn(params.prompt).find((one) => spentInside.has(one));
      if (name === undefined) return params;
      throw spentInside.get(name);
    },
  };
}
