import { canonicalJson } from '@agentrig/internal/json-text';
import { hash } from '../hash.js';
import { createRedactor } from '../redactor.js';
import { encodeValue, type Stored } from './encode-value.js';
import type { TapeCall } from './recorder.js';

/** Enough to tell a few calls apart, and far too little to recover a key from. */
const HINT_VALUES = 2 ** 16;

interface MaskedCall {
  readonly hint: number;
  hasLookalike: boolean;
}

/** A short checksum of an input with its secrets. Recordings hold it, so it must never change. */
export function secretHint(input: unknown): number {
  const whole = hash(canonicalJson(encodeValue(input, createRedactor(false)).stored));
  return Math.floor(whole / 2 ** 32) % HINT_VALUES;
}

/**
 * Finds parallel calls that differ in nothing but a secret. A replay could hand each the other's
 * outcome, so these calls, and no others, are recorded with a hint.
 */
export class Lookalikes {
  readonly #inFlight = new Map<string, Set<MaskedCall>>();

  /** Returns the function to call when the call ends, which gives its hint if it needs one. */
  watch({ kind, name, input }: TapeCall, masked: Stored): () => number | undefined {
    const key = canonicalJson([kind, name, masked]);
    const call: MaskedCall = { hint: secretHint(input), hasLookalike: false };
    const group = this.#inFlight.get(key) ?? new Set();
    for (const other of group) {
      if (other.hint === call.hint) continue;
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
