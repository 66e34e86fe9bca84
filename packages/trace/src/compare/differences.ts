import { isObject } from '@agentrig/internal/unknown-values';
import { childPath, isStoredObject, isTagged, type Stored } from '../encoding/stored.js';
import { REDACTED } from '../format.js';
import { hash } from '../hash.js';

export interface Difference {
  readonly path: string;
  readonly recorded: Stored | undefined;
  readonly actual: Stored | undefined;
}

interface Leniency {
  readonly ignoredKeys: ReadonlySet<string>;
  /**
   * After a replay has served `[REDACTED]` in place of a secret, the program passes that on, where
   * the recorded run passed the secret itself under a name that did not give it away.
   */
  readonly maskMatchesAnything: boolean;
}

/** Compares stored values. Key order does not count, nor does `undefined`. */
export class Comparison {
  readonly #leniency: Leniency;
  /** The recorded parts that each actual one was found to match, so that no pair is walked twice. */
  readonly #matches = new WeakMap<object, WeakSet<object>>();

  constructor(leniency: Leniency) {
    this.#leniency = leniency;
  }

  isSame(recorded: Stored | undefined, actual: Stored | undefined): boolean {
    return this.differences(recorded, actual).next().done === true;
  }

  /** Where two values differ, in order. */
  *differences(
    recorded: Stored | undefined,
    actual: Stored | undefined,
    path = '$',
  ): Generator<Difference, void> {
    if (this.#isKnownMatch(recorded, actual) || (isAbsent(recorded) && isAbsent(actual))) return;
    if (this.#leniency.maskMatchesAnything && fitsMask(recorded, actual)) return;
    let isMatch = true;
    for (const difference of this.#differencesInside(recorded, actual, path)) {
      isMatch = false;
      yield difference;
    }
    if (isMatch && isObject(recorded) && isObject(actual)) {
      this.#matches.set(actual, (this.#matches.get(actual) ?? new WeakSet()).add(recorded));
    }
  }

  *#differencesInside(
    recorded: Stored | undefined,
    actual: Stored | undefined,
    path: string,
  ): Generator<Difference, void> {
    if (Array.isArray(recorded) && Array.isArray(actual)) {
      for (let index = 0; index < Math.max(recorded.length, actual.length); index++) {
        if (this.#isKnownMatch(recorded[index], actual[index])) continue;
        yield* this.differences(recorded[index], actual[index], childPath(path, index));
      }
      return;
    }
    const [before, now] = [partsOf(recorded), partsOf(actual)];
    if (!before || !now || before.tag !== now.tag) yield { path, recorded, actual };
    else if (before.fields && now.fields) {
      for (const key of new Set([...before.fields.keys(), ...now.fields.keys()])) {
        const [was, is] = [before.fields.get(key), now.fields.get(key)];
        if (this.#leniency.ignoredKeys.has(key) || this.#isKnownMatch(was, is)) continue;
        yield* this.differences(was, is, childPath(path, key));
      }
    } else if (!this.isSame(before.value, now.value)) yield { path, recorded, actual };
  }

  #isKnownMatch(recorded: Stored | undefined, actual: Stored | undefined): boolean {
    if (recorded === actual) return true;
    return isObject(recorded) && isObject(actual) && !!this.#matches.get(actual)?.has(recorded);
  }
}

/** Of a longer text, only the length and this much of each end go into a fingerprint. */
const HASHED_CHARACTERS = 4096;

/** The same number for two values that have no differences, unless only a mask makes them match. */
export class Fingerprints {
  readonly #ignoredKeys: ReadonlySet<string>;
  readonly #known = new WeakMap<object, number>();

  constructor(ignoredKeys: ReadonlySet<string>) {
    this.#ignoredKeys = ignoredKeys;
  }

  of(stored: Stored | undefined): number {
    if (!isObject(stored)) return stored === undefined ? 0 : fingerprintOfText(String(stored));
    let fingerprint = this.#known.get(stored);
    if (fingerprint === undefined) {
      fingerprint = isAbsent(stored) ? 0 : this.#ofMembers(stored);
      this.#known.set(stored, fingerprint);
    }
    return fingerprint;
  }

  #ofMembers(stored: Stored): number {
    if (Array.isArray(stored)) {
      // From the end, so that absent items there add nothing.
      return stored.reduceRight<number>((sum, item) => (Math.imul(sum, 31) + this.of(item)) | 0, 0);
    }
    const parts = partsOf(stored);
    if (!parts?.fields) return this.of(parts?.value);
    let sum = 0;
    for (const [key, value] of parts.fields) {
      if (!this.#ignoredKeys.has(key)) sum = (sum + Math.imul(this.of(value), hash(key) | 1)) | 0;
    }
    return sum;
  }
}

function fingerprintOfText(text: string): number {
  if (text.length <= 2 * HASHED_CHARACTERS) return hash(text) | 0;
  const ends = text.slice(0, HASHED_CHARACTERS) + text.slice(-HASHED_CHARACTERS);
  return (hash(ends) + text.length) | 0;
}

interface Parts {
  readonly tag: string;
  readonly fields?: ReadonlyMap<string, Stored>;
  readonly value?: Stored;
}

function partsOf(stored: Stored | undefined): Parts | undefined {
  if (!isStoredObject(stored)) return undefined;
  if (!isTagged(stored)) return { tag: 'Object', fields: new Map(Object.entries(stored)) };
  const { $: tag, value } = stored;
  if (!isStoredObject(value)) return { tag, value };
  if (tag !== 'Error') return { tag, fields: new Map(Object.entries(value)) };
  // An error's stack names the files of the machine that it was thrown on.
  const entries = [value.hidden, value.fields].flatMap((part) =>
    isStoredObject(part) ? Object.entries(part) : [],
  );
  return { tag, fields: new Map(entries.filter(([key]) => key !== 'stack')) };
}

function isAbsent(stored: Stored | undefined): boolean {
  return stored === undefined || (isTagged(stored) && ['undefined', 'lost'].includes(stored.$));
}

function fitsMask(recorded: Stored | undefined, actual: Stored | undefined): boolean {
  if (actual === REDACTED) return !isAbsent(recorded);
  if (typeof actual !== 'string' || typeof recorded !== 'string') return false;
  // A hidden number or object was not quoted in the recorded JSON text.
  const [first = '', ...rest] = actual.split(/"?\[REDACTED\]"?/);
  const last = rest.pop();
  if (last === undefined || !recorded.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = recorded.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return recorded.endsWith(last) && recorded.length - last.length >= position;
}
