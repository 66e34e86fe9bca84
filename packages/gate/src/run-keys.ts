// What a rig asks of its gate about a durable run's `once` keys.

import { invalidArgument } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { defineMark, type Mark } from '@agentrig/internal/mark';
import { SEND_EVENT } from './gate-events.js';
import { forSpellingsOf } from './policies/key-spellings.js';
import type { GateStore, OnceId } from './store/gate-store.js';
import { askStore } from './store/store-session.js';

/** On a rig's gate: its store. */
export const GATE_STORE: Mark<GateStore> = /* @__PURE__ */ defineMark('gate.store');

/**
 * Gives the keys that a run depended on their normal lifetime again. If the store fails, that is
 * reported, and the keys are kept until this is called again.
 */
export async function releaseRunKeys(gate: object, runKey: string): Promise<void> {
  const store = storeOf(gate);
  try {
    await askStore(store, 'once', (once) => once.releaseRun?.(runKey));
  } catch (thrown) {
    const error = describeThrown(thrown);
    SEND_EVENT.readFrom(gate)?.({ type: 'gate.store_failed', error, toolName: '' });
  }
}

/** Gives `false` if the store has no way to do it. Rejects if the store fails. */
export async function eraseTenant(gate: object, tenant: string): Promise<boolean> {
  const { once } = storeOf(gate);
  // It may take longer than the store's timeout, which is meant for one request.
  await once.eraseTenant?.(tenant);
  return once.eraseTenant !== undefined;
}

/** Whether a call holds the key and has no result yet. Rejects if the store fails. */
export async function isKeyUnresolved(gate: object, id: OnceId): Promise<boolean> {
  const spelled = forSpellingsOf(id.key);
  const record = await askStore(storeOf(gate), 'once', (once) => spelled(once).inspect(id));
  return record !== undefined && record.state !== 'done';
}

function storeOf(gate: object): GateStore {
  const store = GATE_STORE.readFrom(gate);
  if (!store) throw invalidArgument("Only a rig's gate has durable runs.");
  return store;
}
