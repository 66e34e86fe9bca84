import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { OnceId, OnceStore } from '../../store/gate-store.js';
import { toStored } from './stored-result.js';

/** A `once` call that started and whose outcome nobody knows. */
export interface UnresolvedCall {
  readonly toolName: string;
  readonly key: string;
  readonly tenant: string | undefined;
  /** The checked arguments, after a trip through JSON. */
  readonly args: unknown;
  readonly startedAt: Date;
}

/** What you found out about an unresolved call. `result` is what later calls will be given. */
export type OnceOutcome =
  { readonly happened: true; readonly result?: unknown } | { readonly happened: false };

export async function listUnresolved(store: OnceStore): Promise<UnresolvedCall[]> {
  return (await store.listUnknown())
    .sort((a, b) => a.startedAt - b.startedAt)
    .map(({ toolName, key, tenant, args, startedAt }) => ({
      toolName,
      key,
      tenant,
      args: JSON.parse(args),
      startedAt: new Date(startedAt),
    }));
}

export async function resolveOnce(
  store: OnceStore,
  { startedAt, ...id }: OnceId & { readonly startedAt: Date | undefined },
  outcome: OnceOutcome,
  ttlMs: number,
): Promise<boolean> {
  if (typeof readProperty(outcome, 'happened') !== 'boolean') {
    throw mustBe('outcome', '{ happened: true, result } or { happened: false }', outcome);
  }
  if (startedAt !== undefined && !(startedAt instanceof Date)) {
    throw mustBe('startedAt', 'the Date that listUnresolved gave', startedAt);
  }
  const record = await store.inspect(id);
  if (record?.state !== 'unknown') return false;
  if (startedAt && startedAt.getTime() !== record.startedAt) return false;
  // By its token, so that a decision that arrives late cannot touch a newer claim.
  if (!outcome.happened) return store.release(id, record.token);
  return store.complete(id, record, toStored(outcome.result), ttlMs);
}
