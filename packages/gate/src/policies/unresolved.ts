// The `once` calls whose outcome is unknown. A call has a record under each spelling of its key, and
// they all have its token.

import { mustBe } from '@agentrig/internal/arguments';
import type { GateStore, OnceId, OpenRecord } from '../store/gate-store.js';
import { askStore } from '../store/store-session.js';
import { forSpellingsOf, normalKey } from './key-spellings.js';
import { isLingeringId, lingeringId } from './lingering.js';
import { toStored } from './once-answers.js';
import { isOnceOutcome, type OnceOutcome } from './once-outcome.js';

/** A `once` call that started and whose outcome nobody knows. */
export interface UnresolvedCall {
  /** The tool that was called. */
  readonly toolName: string;
  /** The business key, as text. */
  readonly key: string;
  /** The tenant of the call, which `resolveOnce` needs. */
  readonly tenant: string | undefined;
  /** The checked arguments, after a trip through JSON. */
  readonly args: unknown;
  /** When the key was claimed. It tells this attempt from a later one. */
  readonly startedAt: Date;
  /** The rig's run that made the call. For an inner run that is not durable, the one around it. */
  readonly runId?: string | undefined;
  /** How the tool failed, before `maskError`. Absent if its process died while it ran. */
  readonly error?: string | undefined;
}

type UnknownRecord = OnceId & OpenRecord;

export async function listUnresolved(store: GateStore): Promise<UnresolvedCall[]> {
  return (await unknownCalls(store)).map(
    ({ toolName, key, tenant, args, startedAt, runId, error }) => ({
      toolName,
      key,
      tenant,
      args: JSON.parse(args),
      startedAt: new Date(startedAt),
      ...(runId !== undefined && { runId }),
      ...(error !== undefined && { error }),
    }),
  );
}

export async function resolveOnce(
  store: GateStore,
  { startedAt, ...given }: OnceId & { readonly startedAt: Date | undefined },
  outcome: OnceOutcome,
  ttlMs: number,
): Promise<boolean> {
  if (!isOnceOutcome(outcome)) {
    throw mustBe('outcome', '{ happened: true, result } or { happened: false }', outcome);
  }
  if (startedAt !== undefined && !(startedAt instanceof Date)) {
    throw mustBe('startedAt', 'the Date that listUnresolved gave', startedAt);
  }
  const call = await findUnknown(store, given, startedAt);
  return call !== undefined && settle(store, call, outcome, ttlMs);
}

/** As `resolveOnce`, if the attempt with this token still holds the key and is still unknown. */
export async function resolveAttempt(
  store: GateStore,
  id: OnceId,
  token: string,
  outcome: OnceOutcome,
  ttlMs: number,
): Promise<void> {
  const call = await findUnknown(store, id, undefined);
  if (call?.token === token) await settle(store, call, outcome, ttlMs);
}

/** The record is named by its token, so that a decision that arrives late cannot touch a newer claim. */
async function settle(
  store: GateStore,
  { toolName, tenant, key, token, args }: UnknownRecord,
  outcome: OnceOutcome,
  ttlMs: number,
): Promise<boolean> {
  const id = { toolName, tenant, key };
  const spelled = forSpellingsOf(key);
  const isSettled = await askStore(store, 'once', (once) =>
    outcome.happened
      ? spelled(once).complete(id, { token, args }, toStored(outcome.result), ttlMs)
      : spelled(once).release(id, token),
  );
  // A process that died while its attempt lingered has left this behind. It is in nobody's way.
  await askStore(store, 'once', (once) => once.release(lingeringId(id, token), token)).catch(
    () => {},
  );
  return isSettled;
}

/** The unresolved call that has this key, in any spelling. */
async function findUnknown(
  store: GateStore,
  id: OnceId,
  startedAt: Date | undefined,
): Promise<UnknownRecord | undefined> {
  const exact = await askStore(store, 'once', (once) => once.inspect(id));
  if (exact && exact.state !== 'unknown') return undefined;
  // A key that comes with its time was listed, so the list need not be read again for each of many.
  if (exact && exact.startedAt === startedAt?.getTime()) return { ...id, ...exact };
  const normal = normalKey(id.key);
  return (await unknownCalls(store)).find(
    (call) =>
      call.toolName === id.toolName &&
      call.tenant === id.tenant &&
      normalKey(call.key) === normal &&
      (!exact || call.token === exact.token) &&
      (!startedAt || call.startedAt === startedAt.getTime()),
  );
}

/** One record for each call, oldest first. It has the spelling that the others follow from. */
async function unknownCalls(store: GateStore): Promise<UnknownRecord[]> {
  const calls = new Map<string, UnknownRecord>();
  for (const record of await askStore(store, 'once', (once) => once.listUnknown())) {
    if (isLingeringId(record)) continue;
    const { toolName, tenant, key, token } = record;
    const call = JSON.stringify([toolName, tenant, normalKey(key), token]);
    const other = calls.get(call);
    if (!other || rankOf(key) > rankOf(other.key)) calls.set(call, record);
  }
  return [...calls.values()].sort((a, b) => a.startedAt - b.startedAt);
}

/** Every call holds the normal form and its decomposed form, so any other spelling is its own. */
function rankOf(key: string): number {
  const normal = normalKey(key);
  if (key === normal) return 1;
  return key === normal.normalize('NFD') ? 0 : 2;
}
