import { canonicalJson } from '@agentrig/internal/json-text';
import { Fingerprints } from '../compare/differences.js';
import type { Stored } from '../encoding/stored.js';
import { hash } from '../hash.js';
import type { Written } from './value-writer.js';

/** Enough to tell a few calls apart, and far too little to recover a key from. */
const HINT_VALUES = 2 ** 16;

/** A short checksum of an input with its secrets. Recordings hold it, so it must never change. */
export function secretHint(exact: Stored): number {
  return Math.floor(hash(canonicalJson(exact)) / 2 ** 32) % HINT_VALUES;
}

interface MaskedCall {
  readonly exact: Stored;
  /** It takes the whole input to compute, so that waits until another call looks the same. */
  hint?: number;
  hasLookalike: boolean;
}

/**
 * Finds parallel calls that differ in nothing but a secret. A replay could hand each the other's
 * outcome, so these calls, and no others, are recorded with a hint.
 */
export class Lookalikes {
  readonly #inFlight = new Map<string, Set<MaskedCall>>();
  readonly #fingerprints = new Fingerprints(new Set());

  /** Returns the function to call when the call ends, which gives its hint if it needs one. */
  watch(kind: string, name: string, { exact, stored }: Written): () => number | undefined {
    const key = JSON.stringify([kind, name, this.#fingerprints.of(stored)]);
    const call: MaskedCall = { exact, hasLookalike: false };
    const group = this.#inFlight.get(key) ?? new Set();
    for (const other of group) {
      if (other.exact === exact || hintOf(other) === hintOf(call)) continue;
      other.hasLookalike = true;
      call.hasLookalike = true;
    }
    this.#inFlight.set(key, group.add(call));
    return () => {
      group.delete(call);
      if (group.size === 0) this.#inFlight.delete(key);
      return call.hasLookalike ? call.hint : undefined;
    };
  }
}

function hintOf(call: MaskedCall): number {
  call.hint ??= secretHint(call.exact);
  return call.hint;
}
