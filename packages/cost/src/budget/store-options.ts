// What the Redis store and the SQL stores do alike with their arguments.

import { mustBe } from '@agentrig/internal/arguments';
import type { BudgetStore } from './budget-store.js';

const MAX_HOLD_TTL_MS = 30 * 86_400_000;

/** Checks the option `holdTtlMs`, and gives it in whole milliseconds. */
export function readHoldTtlMs(holdTtlMs: number = 900_000): number {
  if (!(typeof holdTtlMs === 'number' && holdTtlMs > 0 && holdTtlMs <= MAX_HOLD_TTL_MS)) {
    throw mustBe('holdTtlMs', `a number above 0 and at most ${MAX_HOLD_TTL_MS}`, holdTtlMs);
  }
  return Math.ceil(holdTtlMs);
}

const storesByClient = /* @__PURE__ */ new WeakMap<object, Map<string, BudgetStore>>();

/** Equal arguments give one store, since a tracker tells by the object what to reserve together. */
export function storeForClient(
  client: object,
  settings: Readonly<Record<'prefix' | 'holdTtlMs' | 'timeoutMs', string | number>>,
  create: () => BudgetStore,
): BudgetStore {
  const stores = storesByClient.get(client) ?? new Map<string, BudgetStore>();
  const key = JSON.stringify(settings);
  const store = stores.get(key) ?? create();
  storesByClient.set(client, stores.set(key, store));
  return store;
}
