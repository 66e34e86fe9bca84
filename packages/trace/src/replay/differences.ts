import { REDACTED } from '../format.js';
import { hash } from '../hash.js';
import { childPath, isStoredObject, isTagged, type Stored } from './encode-value.js';

export interface Difference {
  readonly path: string;
  readonly recorded: Stored | undefined;
  readonly actual: Stored | undefined;
}

export interface Leniency {
  readonly ignoredKeys: ReadonlySet<string>;
  /**
   * After a replay has served `[REDACTED]` in place of a secret, the program passes that on, where
   * the recorded run passed the secret itself under a name that did not give it away.
   */
  readonly maskMatchesAnything: boolean;
}

/** Where two stored values differ, in order. Key order does not count, nor does `undefined`. */
export function* differences(
  recorded: Stored | undefined,
  actual: Stored | undefined,
  leniency: Leniency,
  path = '$',
): Generator<Difference, void> {
  if (recorded === actual || (isAbsent(recorded) && isAbsent(actual))) return;
  if (leniency.maskMatchesAnything && fitsMask(recorded, actual)) return;
  if (Array.isArray(recorded) && Array.isArray(actual)) {
    for (let index = 0; index < Math.max(recorded.length, actual.length); index++) {
      yield* differences(recorded[index], actual[index], leniency, childPath(path, index));
    }
    return;
  }
  const [before, now] = [partsOf(recorded), partsOf(actual)];
  if (!before || !now || before.tag !== now.tag) yield { path, recorded, actual };
  else if (before.fields && now.fields) {
    for (const key of new Set([...before.fields.keys(), ...now.fields.keys()])) {
      if (leniency.ignoredKeys.has(key)) continue;
      yield* differences(
        before.fields.get(key),
        now.fields.get(key),
        leniency,
        childPath(path, key),
      );
    }
  } else if (!differences(before.value, now.value, leniency).next().done) {
    yield { path, recorded, actual };
  }
}

/** The same for two values that have no `differences`, unless only a mask makes them match. */
export function fingerprint(stored: Stored | undefined, ignoredKeys: ReadonlySet<string>): number {
  if (isAbsent(stored)) return 0;
  const parts = partsOf(stored);
  if (parts && !parts.fields) return fingerprint(parts.value, ignoredKeys);
  const entries = Array.isArray(stored) ? stored.entries() : parts?.fields;
  if (!entries) return hash(String(stored)) | 0;
  let sum = 0;
  for (const [key, value] of entries) {
    if (typeof key === 'string' && ignoredKeys.has(key)) continue;
    sum = (sum + Math.imul(fingerprint(value, ignoredKeys), hash(String(key)) | 1)) | 0;
  }
  return sum;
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
