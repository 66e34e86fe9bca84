// This folder turns values into JSON and back, exactly, and stores what repeats once. It knows
// nothing of lines, files or redaction.

/** JSON, in which a value that JSON lacks is a `Tagged` object. It is never changed once shared. */
export type Stored = null | boolean | number | string | Stored[] | StoredObject;

export type StoredObject = { [key: string]: Stored };

/**
 * A value that JSON cannot hold. The tag in `$` says what `value` is:
 *
 * - `undefined`: `null`.
 * - `BigInt`, `Number` (NaN, the infinities and -0), `Date`, `URL`, `RegExp`: its text. An invalid
 *   date is `null`.
 * - `ArrayBuffer`, `Buffer` and the names in `BINARY_TYPES`: its bytes in base64.
 * - `Set`: a list.
 * - `Map`, `Headers`, `URLSearchParams`: a list of pairs.
 * - `Error`: `classes` (the class names, its own first), `fields` (the enumerable properties) and
 *   `hidden` (the others, with `@@key` for `Symbol.for(key)`).
 * - `Object`: a plain object that has a `$` key of its own.
 * - `lost`: what could not be stored, such as `function` or `cycle`. It is read as `undefined`.
 */
export type Tagged = { $: string; value: Stored };

export function isTagged(stored: Stored | undefined): stored is Tagged {
  return isStoredObject(stored) && typeof stored.$ === 'string';
}

export function isStoredObject(stored: Stored | undefined): stored is StoredObject {
  return typeof stored === 'object' && stored !== null && !Array.isArray(stored);
}

/** The AI SDK knows its errors by registered symbols, which are stored as keys with this prefix. */
export const SYMBOL_PREFIX = '@@';

/** Each is rebuilt from its bytes. */
export const BINARY_TYPES = {
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
};

/** Adds a field, also one named `__proto__`, which an assignment would take for the prototype. */
export function setField<Value>(fields: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') fields[key] = value;
  else {
    Object.defineProperty(fields, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
}

/** Extends a path such as `$.messages[2]` by one key. */
export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}
