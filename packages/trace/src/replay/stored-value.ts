/** JSON, in which a value that JSON lacks is a `Tagged` object. */
export type Stored = null | boolean | number | string | Stored[] | { [key: string]: Stored };

/** A plain object that has a `$` key of its own is stored with the tag `Object`. */
export type Tagged = { $: string; value: Stored };

export function tagged(tag: string, value: Stored = null): Tagged {
  return { $: tag, value };
}

export function isTagged(stored: Stored | undefined): stored is Tagged {
  return isStoredObject(stored) && typeof stored.$ === 'string';
}

export function isStoredObject(stored: Stored | undefined): stored is { [key: string]: Stored } {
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
