// A model that copies an id may add a space or an invisible character, or compose a letter in another
// way. Such spellings are one `once` key.
//
// Release 0.1.0 keeps a record under the key as it was spelled, and may still be running on the same
// store. So a call holds its own spelling, which that release sees, and the normal form, which every
// look-alike shares. A record that release 0.1.0 wrote under an odd spelling, such as `'A1 '`, is
// found only by that spelling.

import type { OnceId, OnceRecord, OnceStore } from '../store/gate-store.js';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const SPACES = /\p{Space_Separator}/gu;
/** The hyphens, the figure and en dashes and the minus sign, which typography puts for `-`. */
const HYPHENS = /[\u2010-\u2013\u2212]/g;
const FULL_WIDTH_ASCII = /[\uff01-\uff5e]/g;
/** What the parts of a key are joined by, in a template or as JSON. */
const SEPARATOR = /([:|/,"])/;

/**
 * The spelling that a key shares with its look-alikes. Letter case, other scripts' letters and the
 * spaces between words are kept. So is `²`, which NFKC would take for `2`.
 */
export function normalKey(key: string): string {
  return key
    .replace(INVISIBLE, '')
    .replace(SPACES, ' ')
    .replace(HYPHENS, '-')
    .replace(FULL_WIDTH_ASCII, (wide) => wide.normalize('NFKC'))
    .normalize('NFC')
    .split(SEPARATOR)
    .map((part) => part.trim())
    .join('');
}

/**
 * The spellings that a call holds, its own first. The decomposed form is among them since it is the
 * one look-alike in an earlier release's records that can be guessed.
 */
export function spellingsOf(key: string): string[] {
  const normal = normalKey(key);
  return [...new Set([key, normal, normal.normalize('NFD')])];
}

/** The verbs that one call uses on its key. */
export type KeyStore = Omit<OnceStore, 'listUnknown' | 'keep' | 'isKept' | 'releaseRun'>;

/** A view of the store in which each verb covers the spellings of this key. */
export function forSpellingsOf(key: string): (once: OnceStore) => KeyStore {
  const keys = spellingsOf(key);
  return keys.length === 1 ? (once) => once : (once) => overSpellings(once, keys);
}

function overSpellings(once: OnceStore, keys: readonly string[]): KeyStore {
  // One order for all, or two calls could each take a spelling and give way to the other for ever.
  const inClaimOrder = keys.toSorted();

  function onEach<Value>(id: OnceId, verb: (id: OnceId) => Value): Promise<Awaited<Value>[]> {
    return Promise.all(keys.map((key) => verb({ ...id, key })));
  }

  /** The record of the exact spelling comes first, since an earlier release may have run several. */
  async function inspect(id: OnceId): Promise<OnceRecord | undefined> {
    return (await onEach(id, (each) => once.inspect(each))).find(Boolean);
  }

  async function release(id: OnceId, token: string): Promise<boolean> {
    const [own = false] = await onEach(id, (each) => once.release(each, token));
    return own;
  }

  return {
    inspect,
    release,
    async claim(id, claim, leaseMs) {
      let record = await inspect(id);
      if (record) return record;
      for (const key of inClaimOrder) {
        record = await once.claim({ ...id, key }, claim, leaseMs);
        if (record.state !== 'done' && record.token === claim.token) continue;
        await release(id, claim.token);
        break;
      }
      // There are at least two keys, so the loop has run.
      return record as OnceRecord;
    },
    async renew(id, token, leaseMs) {
      await onEach(id, (each) => once.renew(each, token, leaseMs));
    },
    async abandon(id, token, error) {
      await onEach(id, (each) => once.abandon(each, token, error));
    },
    async complete(id, claim, result, ttlMs) {
      const [own = false] = await onEach(id, (each) => once.complete(each, claim, result, ttlMs));
      return own;
    },
  };
}
