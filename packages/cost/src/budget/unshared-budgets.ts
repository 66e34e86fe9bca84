// A key without a store is only a name, so a budget that is made anew for each request limits nothing.

import { newWarnOnce } from '@agentrig/internal/console-warnings';
import type { BudgetPeriod } from './budget-store.js';

/** Keys may be made from user ids, so they are forgotten when there are this many. */
const MAX_NAMES = 10_000;

const names = /* @__PURE__ */ new Set<string>();
const repeats = /* @__PURE__ */ new WeakSet<object>();
const warnOnce = /* @__PURE__ */ newWarnOnce();

/** Notes a budget that has a key and no store, and warns if it is not the first with that key. */
export function noteUnshared(budget: object, key: string, period: BudgetPeriod | undefined): void {
  const name = `${period}:${key}`;
  if (!names.has(name)) {
    if (names.size === MAX_NAMES) names.clear();
    names.add(name);
    return;
  }
  repeats.add(budget);
  warnOnce(
    `A second Budget with the key ${JSON.stringify(key)} and no store was created. Each counts ` +
      'from zero, so their total spending is not limited. Create it once and reuse it, or give it a store.',
  );
}

/** Whether an earlier budget without a store had this one's key and period. */
export function repeatsUnshared(budget: object): boolean {
  return repeats.has(budget);
}
