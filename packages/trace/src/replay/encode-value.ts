import { readProperty } from '@agentrig/internal/unknown-values';
import { REDACTED } from '../format.js';
import { headerBefore, type Redactor } from '../redactor.js';
import { parseFrame, redactFrame } from './json-frame.js';

/** JSON, in which a value that JSON lacks is a `Tagged` object. */
export type Stored = null | boolean | number | string | Stored[] | { [key: string]: Stored };

/** A plain object that has a `$` key of its own is stored with the tag `Object`. */
export type Tagged = { $: string; value: Stored };

function tagged(tag: string, value: Stored = null): Tagged {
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

export interface Encoded {
  readonly stored: Stored;
  /** Paths where a secret was hidden. */
  readonly redacted: string[];
  /** Paths of what cannot be stored, such as a function, a stream or a cycle. */
  readonly lost: string[];
  /** Those of them that held data, such as a Blob, and so could have made a difference. */
  readonly lostData: string[];
}

const MAX_DEPTH = 500;
/** Objects that refer to each other can be reached along exponentially many paths. */
const MAX_REVISITS = 200_000;
const MAX_PATHS = 100;
const HOLDS_NO_DATA = ['function', 'symbol', 'cycle', 'AbortSignal'];
/** Classes often keep these on the prototype or behind a getter, where listing keys misses them. */
const ERROR_FIELDS = [
  'name',
  'message',
  'stack',
  'code',
  'status',
  'statusCode',
  'headers',
  'cause',
];

/** Takes a snapshot of any value as JSON that `decodeValue` turns back. It never throws. */
export function encodeValue(root: unknown, redactor: Redactor): Encoded {
  const redacted: string[] = [];
  const lost: string[] = [];
  const lostData: string[] = [];
  const seen = new Set<object>();
  let revisits = 0;
  const keys: (string | number)[] = [];
  const ancestors = new Set<object>();

  function note(paths: string[]): void {
    if (paths.length < MAX_PATHS) paths.push(keys.reduce<string>(childPath, '$'));
  }

  function lose(what: string): Stored {
    note(lost);
    if (!HOLDS_NO_DATA.includes(what)) note(lostData);
    return tagged('lost', what);
  }

  function text(value: string): string {
    let safe = redactor.text(value);
    if (safe !== value && !parseFrame(safe)) safe = redactFrame(value, redactor) ?? safe;
    if (safe !== value) note(redacted);
    return safe;
  }

  function at(key: string | number, read: () => unknown, name = String(key)): Stored {
    keys.push(key);
    try {
      const value = read();
      if (!redactor.hides(name, value)) return encode(value);
      if (value !== REDACTED) note(redacted);
      return REDACTED;
    } catch {
      return lose('unreadable');
    } finally {
      keys.pop();
    }
  }

  function encode(value: unknown): Stored {
    if (value === undefined) return tagged('undefined');
    if (value === null || typeof value === 'boolean') return value;
    if (typeof value === 'string') return text(value);
    if (typeof value === 'bigint') return tagged('BigInt', String(value));
    if (typeof value === 'number') {
      if (Object.is(value, -0)) return tagged('Number', '-0');
      return Number.isFinite(value) ? value : tagged('Number', String(value));
    }
    if (typeof value !== 'object') return lose(typeof value);
    if (seen.has(value) && ++revisits > MAX_REVISITS) return lose('too large');
    seen.add(value);
    if (ancestors.has(value)) return lose('cycle');
    if (ancestors.size >= MAX_DEPTH) return lose('too deep');
    ancestors.add(value);
    try {
      return encodeObject(value);
    } finally {
      ancestors.delete(value);
    }
  }

  function encodeObject(value: object): Stored {
    // Unlike `instanceof`, the tag also knows values from another realm or a fetch polyfill.
    const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (Array.isArray(value)) return list(value);
    if (value instanceof Error || type === 'Error') return encodeError(value);
    if (ArrayBuffer.isView(value) && Object.hasOwn(BINARY_TYPES, type)) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return tagged(globalThis.Buffer?.isBuffer(value) ? 'Buffer' : type, base64(bytes));
    }
    switch (type) {
      case 'ArrayBuffer':
        return tagged(type, base64(new Uint8Array(value as ArrayBuffer)));
      case 'Date':
        return tagged(type, (value as Date).toJSON());
      case 'URL':
      case 'RegExp':
        return tagged(type, text(String(value)));
      case 'Set':
        return tagged(type, list([...(value as Set<unknown>)]));
      case 'Map':
      case 'Headers':
      case 'URLSearchParams':
        return tagged(type, Array.from(value as Map<unknown, unknown>, pair));
      default:
        return encodeInstance(value, type);
    }
  }

  function encodeInstance(value: object, type: string): Stored {
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const json: unknown = value.toJSON();
      if (json !== value) return encode(json);
    }
    const names = Object.keys(value);
    const isOpaque = (type !== 'Object' && names.length === 0) || Symbol.asyncIterator in value;
    if (isOpaque || type === 'Promise') return lose(type);
    const stored = fields(value, names);
    return Object.hasOwn(stored, '$') ? tagged('Object', stored) : stored;
  }

  function encodeError(error: object): Stored {
    const listed = Object.keys(error);
    const hidden = [...new Set([...ERROR_FIELDS, ...Object.getOwnPropertyNames(error)])].filter(
      (key) => !listed.includes(key) && readProperty(error, key) !== undefined,
    );
    const marks = Object.getOwnPropertySymbols(error).flatMap((symbol) => {
      const key = Symbol.keyFor(symbol);
      return key !== undefined && readProperty(error, symbol) === true
        ? [[SYMBOL_PREFIX + key, true]]
        : [];
    });
    return tagged('Error', {
      classes: classNames(error),
      fields: fields(error, listed),
      hidden: { ...fields(error, hidden), ...Object.fromEntries(marks) },
    });
  }

  function list(items: readonly unknown[]): Stored[] {
    return Array.from(items, (item, index) => at(index, () => item, headerBefore(items, index)));
  }

  function pair([key, value]: [unknown, unknown], index: number): Stored {
    return [at(index, () => key), at(typeof key === 'string' ? text(key) : index, () => value)];
  }

  function fields(holder: object, names: readonly string[]): Record<string, Stored> {
    const properties = holder as Readonly<Record<string, unknown>>;
    return Object.fromEntries(
      names.map((name) => {
        const key = text(name);
        return [key, at(key, () => properties[name])];
      }),
    );
  }

  try {
    return { stored: encode(root), redacted, lost, lostData };
  } catch {
    return { stored: lose('unreadable'), redacted, lost, lostData };
  }
}

/** From the error's own class up to `Error`. SDKs that leave `name` alone are told apart by these. */
function classNames(error: object): string[] {
  const names: string[] = [];
  for (let type = error.constructor; type?.name; type = Object.getPrototypeOf(type)) {
    names.push(type.name);
  }
  return names;
}

function base64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(binary);
}

/** Extends a path such as `$.messages[2]` by one key. */
export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}
