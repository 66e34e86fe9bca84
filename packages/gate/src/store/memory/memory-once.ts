import type { DoneRecord, OnceRecord, OnceStore, OpenRecord } from '../gate-store.js';
import { onceText, parseOnceText } from '../ids.js';

const MIN_SWEEP_SIZE = 1_000;

/** No leases are kept: a claim cannot outlive the process that holds both it and the store. */
export function memoryOnce(): OnceStore {
  const open = new Map<string, OpenRecord>();
  const done = new Map<string, { readonly record: DoneRecord; readonly expiresAt: number }>();
  let sweepAtSize = MIN_SWEEP_SIZE;

  function find(text: string): OnceRecord | undefined {
    const stored = done.get(text);
    return stored && Date.now() < stored.expiresAt ? stored.record : open.get(text);
  }

  /** Only expired keys make room. Sweeping when the size has doubled keeps the cost per key flat. */
  function sweep(): void {
    if (done.size < sweepAtSize) return;
    const now = Date.now();
    for (const [text, { expiresAt }] of done) if (expiresAt <= now) done.delete(text);
    sweepAtSize = Math.max(MIN_SWEEP_SIZE, done.size * 2);
  }

  function release(text: string, token: string): boolean {
    return open.get(text)?.token === token && open.delete(text);
  }

  return {
    inspect: (id) => find(onceText(id)),

    claim(id, { token, args }) {
      const text = onceText(id);
      const standing = find(text);
      if (standing) return standing;
      const record = { state: 'running', token, args, startedAt: Date.now() } as const;
      open.set(text, record);
      return record;
    },

    renew() {},

    abandon(id, token) {
      const text = onceText(id);
      const record = open.get(text);
      if (record?.token === token) open.set(text, { ...record, state: 'unknown' });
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
  };
}
