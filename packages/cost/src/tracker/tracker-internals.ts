// What the cost layer needs of a tracker beyond its public methods.

import { newWarnOnce } from '@agentrig/internal/console-warnings';
import { defineMark } from '@agentrig/internal/mark';
import type { ModelUsage } from '@agentrig/internal/model-billing';
import type { Budget } from '../budget/budget.js';
import type { CostEvent } from './cost-event.js';
import type { Hold } from './hold.js';
import type { ReserveOptions } from './reserve.js';
import { Responses } from './responses.js';

export const TRACKER_INTERNALS = /* @__PURE__ */ defineMark<TrackerInternals>('cost.tracker');

export interface TrackerInternals {
  readonly hasBudget: boolean;
  /** The budgets that every call must fit, as far as they are known. */
  readonly budgets: readonly Budget[];
  /** Shared by related trackers. */
  readonly responses: Responses;
  report(event: CostEvent): void;
  /** Prints a warning on the console, once for related trackers. */
  warn(message: string): void;
  /** Lets a call go ahead with nothing set aside, unless a budget is spent. */
  admit(model: string, options: ReserveOptions): Promise<Hold>;
  /** Whether a hold for this usage would be granted at once, and keep no other call out. */
  isNegligible(model: string, usage: ModelUsage, options: ReserveOptions): boolean;
  /** What is spent, and what the calls that are still open would cost at most. */
  committedUsd(): number;
  /** Counts what an earlier process spent, which the parent and shared budgets have counted there. */
  carryOver(usd: number): void;
}

const EMPTY_HOLD: Hold = {
  heldUsd: 0,
  settle: () => undefined,
  quote: () => undefined,
  release() {},
};

const standIns = /* @__PURE__ */ new WeakMap<object, TrackerInternals>();

/** A tracker of 0.1.0 or an application's own has none. It is taken to have a budget, and gets no events. */
export function internalsOf(tracker: object): TrackerInternals {
  const known = TRACKER_INTERNALS.readFrom(tracker) ?? standIns.get(tracker);
  if (known) return known;
  const standIn: TrackerInternals = {
    hasBudget: true,
    budgets: [],
    responses: new Responses(),
    report() {},
    warn: newWarnOnce(),
    admit: async () => EMPTY_HOLD,
    isNegligible: () => false,
    committedUsd: () => 0,
    carryOver() {},
  };
  standIns.set(tracker, standIn);
  return standIn;
}
