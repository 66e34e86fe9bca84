// The `once` keys that a durable run depends on, which the store keeps until the run has ended.

import type { ToolFailure } from '@agentrig/tools';
import { failure } from '@agentrig/tools/internal';
import type { GateStore, OnceId, OnceStore } from '../store/gate-store.js';
import { IN_MEMORY } from '../store/memory-once.js';
import type { StoreSession } from '../store/store-session.js';
import type { Call } from './call.js';
import { spellingsOf } from './key-spellings.js';

const WARNINGS = {
  in_memory:
    "A durable run calls a once tool, but the gate's store is in memory, so a crash loses its keys and a later call could run the tool again. Leave out gate.store, so that state supplies it, or use Redis.",
  not_supported:
    "A durable run calls a once tool, but the gate's store lacks once.keep, once.isKept or once.releaseRun, so a key may expire during a pause and the tool could run again. Add them, and check them with gateStoreContract.",
};

function canKeep(once: OnceStore): once is Required<Omit<OnceStore, 'eraseTenant'>> {
  return Boolean(once.keep && once.isKept && once.releaseRun);
}

/** Says so if a run's keys may not last in this store. A strict rig refuses the call. */
export function checkKeeping<Context>(
  { invocation, report, warn }: Call<Context>,
  { store, isStrict }: { readonly store: GateStore; readonly isStrict: boolean },
): ToolFailure | undefined {
  const isInMemory = IN_MEMORY.readFrom(store.once);
  if (!isInMemory && canKeep(store.once)) return undefined;
  const reason = isInMemory ? 'in_memory' : 'not_supported';
  report({ type: 'gate.keys_not_kept', reason });
  warn(WARNINGS[reason]);
  if (!isStrict) return undefined;
  const error = `[Store Unavailable]: Tool '${invocation.toolName}' did not run, because the store that keeps it from running twice cannot keep its key for as long as the run lasts.`;
  return failure('store-unavailable', error);
}

export async function keep(
  store: StoreSession,
  id: OnceId,
  runKey: string,
  ttlMs: number,
): Promise<void> {
  await store.ask('once', async (once) => {
    if (canKeep(once)) {
      await Promise.all(spellingsOf(id.key).map((key) => once.keep({ ...id, key }, runKey)));
    } else {
      await once.complete(witnessId(id, runKey), { token: runKey, args: 'null' }, undefined, ttlMs);
    }
  });
}

export function isKept(store: StoreSession, id: OnceId, runKey: string): Promise<boolean> {
  return store.ask('once', async (once) =>
    canKeep(once)
      ? once.isKept(id, runKey)
      : (await once.inspect(witnessId(id, runKey))) !== undefined,
  );
}

/**
 * A store that cannot keep keys is given an ordinary result under this id. That is written before
 * the key's own result, so while it is there, the key's has been neither lost nor expired.
 */
function witnessId(id: OnceId, runKey: string): OnceId {
  return { ...id, key: `agentrig.witness.v1:${JSON.stringify([runKey, id.key])}` };
}
