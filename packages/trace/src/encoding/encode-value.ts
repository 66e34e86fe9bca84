import { readProperty } from '@agentrig/internal/unknown-values';
import { toBase64 } from './bytes.js';
import {
  BINARY_TYPES,
  isStoredObject,
  type Stored,
  type StoredObject,
  SYMBOL_PREFIX,
  setField,
} from './stored.js';
import type { ValuePool } from './value-pool.js';

export const MAX_DEPTH = 500;
/** Objects that refer to each other can be reached along exponentially many paths. */
const MAX_REVISITS = 200_000;
/** Most values are smaller, and need no count of their revisits. */
const UNCOUNTED_VISITS = 100;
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

/** An earlier value of the pool that the one at hand may well equal. A wrong one only costs time. */
type Guess = Stored | undefined;

/**
 * Takes a snapshot of any value as JSON that `decodeValue` turns back. It never throws: what cannot
 * be stored, such as a function, a stream or a cycle, gets the tag `lost`.
 */
export function encodeValue(value: unknown): Stored {
  return new Encoder(undefined).member({ value }, 'value', undefined);
}

/**
 * The same, but each part that equals an earlier one of the pool is that earlier object. What has not
 * changed since the last value of the series, such as the last request, is only compared.
 */
export function encodeInSeries(value: unknown, pool: ValuePool, series: string): Stored {
  const stored = new Encoder(pool).member({ value }, 'value', pool.latest.get(series));
  pool.latest.set(series, stored);
  return stored;
}

class Encoder {
  readonly #pool: ValuePool | undefined;
  readonly #ancestors: object[] = [];
  #seen: Set<object> | undefined;
  #visits = 0;
  #revisits = 0;

  constructor(pool: ValuePool | undefined) {
    this.#pool = pool;
  }

  member(holder: object, key: string | number, guess: Guess): Stored {
    try {
      const value = (holder as Readonly<Record<string | number, unknown>>)[key];
      return guess !== undefined && this.#pool?.isSame(value, guess)
        ? guess
        : this.#encode(value, guess);
    } catch {
      return this.#tagged('lost', 'unreadable');
    }
  }

  #encode(value: unknown, guess: Guess): Stored {
    switch (typeof value) {
      case 'string':
        return this.#share(value);
      case 'boolean':
        return value;
      case 'number':
        if (Object.is(value, -0)) return this.#tagged('Number', '-0');
        return Number.isFinite(value) ? value : this.#tagged('Number', String(value));
      case 'bigint':
        return this.#tagged('BigInt', String(value));
      case 'undefined':
        return this.#tagged('undefined', null);
      case 'object':
        return value && this.#nested(value, guess);
      default:
        return this.#tagged('lost', typeof value);
    }
  }

  #nested(value: object, guess: Guess): Stored {
    const ancestors = this.#ancestors;
    if (this.#isOneRevisitTooMany(value)) return this.#tagged('lost', 'too large');
    if (ancestors.includes(value)) return this.#tagged('lost', 'cycle');
    if (ancestors.length >= MAX_DEPTH) return this.#tagged('lost', 'too deep');
    ancestors.push(value);
    try {
      return Array.isArray(value) ? this.#list(value, guess) : this.#object(value, guess);
    } finally {
      ancestors.pop();
    }
  }

  #isOneRevisitTooMany(value: object): boolean {
    if (++this.#visits <= UNCOUNTED_VISITS) return false;
    this.#seen ??= new Set();
    if (this.#seen.has(value)) return ++this.#revisits > MAX_REVISITS;
    this.#seen.add(value);
    return false;
  }

  /** Expects the items to follow each other as they did before, and finds its place if they do not. */
  #list(items: readonly unknown[], guess: Guess): Stored {
    const list: Stored[] = [];
    let earlier: Stored[] = Array.isArray(guess) ? guess : [];
    let next = 0;
    for (let index = 0; index < items.length; index++) {
      const expected = earlier[next++];
      const item = this.member(items, index, expected);
      const place = item === expected ? undefined : this.#pool?.placeOf(item);
      if (place) [earlier, next] = [place.list, place.index + 1];
      list.push(item);
    }
    const isAsBefore =
      list.length === earlier.length && list.every((item, at) => item === earlier[at]);
    return this.#share(isAsBefore ? earlier : list);
  }

  #object(value: object, guess: Guess): Stored {
    // Unlike `instanceof`, the tag also knows values from another realm or a fetch polyfill.
    const tag = Object.prototype.toString.call(value);
    if (value instanceof Error || tag === '[object Error]') return this.#error(value);
    if (tag === '[object Object]') return this.#instance(value, 'Object', guess);
    const type = tag.slice('[object '.length, -1);
    if (ArrayBuffer.isView(value) && Object.hasOwn(BINARY_TYPES, type)) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return this.#binary(globalThis.Buffer?.isBuffer(value) ? 'Buffer' : type, bytes);
    }
    switch (type) {
      case 'ArrayBuffer':
        return this.#binary(type, new Uint8Array(value as ArrayBuffer));
      case 'Date':
        return this.#tagged(type, (value as Date).toJSON());
      case 'URL':
      case 'RegExp':
        return this.#tagged(type, String(value));
      case 'Set':
      case 'Map':
      case 'Headers':
      case 'URLSearchParams':
        return this.#tagged(type, this.#list([...(value as Iterable<unknown>)], undefined));
      default:
        return this.#instance(value, type, guess);
    }
  }

  #instance(value: object, type: string, guess: Guess): Stored {
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const json: unknown = value.toJSON();
      if (json !== value) return this.#encode(json, guess);
    }
    const names = Object.keys(value);
    const isOpaque = (type !== 'Object' && names.length === 0) || Symbol.asyncIterator in value;
    if (isOpaque || type === 'Promise') return this.#tagged('lost', type);
    const fields = this.#share(this.#fields(value, names, guess));
    return names.includes('$') ? this.#tagged('Object', fields) : fields;
  }

  #error(error: object): Stored {
    const listed = Object.keys(error);
    const unlisted = [...new Set([...ERROR_FIELDS, ...Object.getOwnPropertyNames(error)])].filter(
      (key) => !listed.includes(key) && readProperty(error, key) !== undefined,
    );
    const hidden = this.#fields(error, unlisted, undefined);
    for (const symbol of Object.getOwnPropertySymbols(error)) {
      const key = Symbol.keyFor(symbol);
      if (key !== undefined && readProperty(error, symbol) === true) {
        hidden[SYMBOL_PREFIX + key] = true;
      }
    }
    const parts = {
      classes: this.#share(classNames(error)),
      fields: this.#share(this.#fields(error, listed, undefined)),
      hidden: this.#share(hidden),
    };
    return this.#tagged('Error', this.#share(parts));
  }

  #fields(holder: object, names: readonly string[], guess: Guess): StoredObject {
    const earlier = isStoredObject(guess) ? guess : undefined;
    const fields: StoredObject = {};
    for (const name of names) {
      const expected = earlier && Object.hasOwn(earlier, name) ? earlier[name] : undefined;
      setField(fields, name, this.member(holder, name, expected));
    }
    return fields;
  }

  #binary(type: string, bytes: Uint8Array): Stored {
    return this.#tagged(type, this.#share(this.#pool?.base64(bytes) ?? toBase64(bytes)));
  }

  #tagged(tag: string, value: Stored): Stored {
    return this.#share({ $: tag, value });
  }

  #share(stored: string | Stored[] | StoredObject): Stored {
    return this.#pool ? this.#pool.share(stored) : stored;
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
