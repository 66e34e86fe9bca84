import { defineMark, type Mark } from '@agentrig/internal/mark';
import type { DoneRecord, OnceRecord, OnceStore, OpenRecord } from './gate-store.js';
import { onceText, parseOnceText } from './ids.js';

/** On the `once` part of a store that ends with its process. */
export const IN_MEMORY: Mark<true> = /* @__PURE__ */ defineMark('gate.in-memory');

const MIN_SWEEP_SIZE = 1_000;

/** It keeps no leases, since a claim and its store end with the same process. */
export function memoryOnce(): OnceStore {
  const open = new Map<string, OpenRecord>();
  const done = new Map<string, { readonly record: DoneRecord; readonly expiresAt: number }>();
  const keysByRun = new Map<string, Set<string>>();
  /** How many runs keep each key. */
  const keepers = new Map<string, number>();
  let sweepAtSize = MIN_SWEEP_SIZE;

  function find(text: string): OnceRecord | undefined {
    const stored = done.get(text);
    const isAlive = stored && (Date.now() < stored.expiresAt || keepers.has(text));
    return isAlive ? stored.record : open.get(text);
  }

  /** Only expired keys make room. Sweeping when the size has doubled keeps the cost per key flat. */
  function sweep(): void {
    if (done.size < sweepAtSize) return;
    const now = Date.now();
    for (const [text, { expiresAt }] of done) {
      if (expiresAt <= now && !keepers.has(text)) done.delete(text);
    }
    sweepAtSize = Math.max(MIN_SWEEP_SIZE, done.size * 2);
  }

  function release(text: string, token: string): boolean {
    return open.get(text)?.token === token && open.delete(text);
  }

  return {
    ...IN_MEMORY.with(true),

    inspect: (id) => find(onceText(id)),

    claim(id, claim) {
      const text = onceText(id);
      const standing = find(text);
      if (standing) return standing;
      const record = { ...claim, state: 'running', startedAt: Date.now() } as const;
      open.set(text, record);
      return record;
    },

    renew() {},

    abandon(id, token, error) {
      const text = onceText(id);
      const record = open.get(text);
      if (record?.token !== token) return;
      open.set(text, { ...record, state: 'unknown', ...(error !== undefined && { error }) });
    },

    release: (id, token) => release(onceText(id), token),

    complete(id, { token, args }, result, ttlMs) {
      const text = onceText(id);
      if (!release(text, token) && find(text)) return false;
      done.set(text, { record: { state: 'done', args, result }, expiresAt: Date.now() + ttlMs });
      sweep();
      return true;
    },

    listUnknown: () =>
      [...open]
        .filter(([, record]) => record.state === 'unknown')
        .map(([text, record]) => ({ ...parseOnceText(text), ...record })),

    keep(id, runKey) {
      const text = onceText(id);
      const keys = keysByRun.get(runKey) ?? new Set<string>();
      if (keys.has(text)) return;
      if (find(text)?.state !== 'done') done.delete(text);
      keysByRun.set(runKey, keys.add(text));
      keepers.set(text, (keepers.get(text) ?? 0) + 1);
    },

    isKept: (id, runKey) => keysByRun.get(runKey)?.has(onceText(id)) === true,

    releaseRun(runKey) {
      for (const text of keysByRun.get(runKey) ?? []) {
        const others = (keepers.get(text) ?? 1) - 1;
        if (others > 0) keepers.set(text, others);
        else keepers.delete(text);
      }
      keysByRun.delete(runKey);
    },

    eraseTenant(tenant) {
      const isTheirs = ([text]: [string, unknown]) => parseOnceText(text).tenant === tenant;
      for (const [text, record] of [...open].filter(isTheirs)) {
        open.set(text, { ...record, args: 'null' });
      }
      for (const [text, { expiresAt }] of [...done].filter(isTheirs)) {
        done.set(text, { record: { state: 'done', args: 'null', result: undefined }, expiresAt });
      }
    },
  };
}
