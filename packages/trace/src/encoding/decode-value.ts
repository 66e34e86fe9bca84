import { TraceFileError } from '../errors.js';
import { fromBase64 } from './bytes.js';
import {
  BINARY_TYPES,
  isStoredObject,
  isTagged,
  type Stored,
  SYMBOL_PREFIX,
  setField,
  type Tagged,
} from './stored.js';

/** Builds a fresh copy of the value that `encodeValue` stored. */
export function decodeValue(stored: Stored | undefined): unknown {
  if (Array.isArray(stored)) return stored.map(decodeValue);
  if (isTagged(stored)) return decodeTagged(stored);
  return isStoredObject(stored) ? decodeFields(stored) : stored;
}

function decodeFields(stored: Stored | undefined): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  if (!isStoredObject(stored)) return fields;
  for (const key of Object.keys(stored)) setField(fields, key, decodeValue(stored[key]));
  return fields;
}

function decodeTagged({ $: tag, value }: Tagged): unknown {
  switch (tag) {
    case 'undefined':
    case 'lost':
      return undefined;
    case 'Object':
      return decodeFields(value);
    case 'Number':
      return Number(value);
    case 'BigInt':
      return BigInt(String(value));
    case 'Date':
      return new Date(String(value));
    case 'URL':
      // Redaction can leave something that is no URL. The replay reports that change.
      return URL.canParse(String(value)) ? new URL(String(value)) : value;
    case 'RegExp':
      return regExpOf(String(value));
    case 'Set':
      return new Set(decodeValue(value) as unknown[]);
    case 'Map':
      return new Map(decodeValue(value) as [unknown, unknown][]);
    case 'Headers':
      return new Headers(value as [string, string][]);
    case 'URLSearchParams':
      return new URLSearchParams(value as [string, string][]);
    case 'Error': {
      const { classes, fields, hidden } = isStoredObject(value) ? value : {};
      const names = Array.isArray(classes) ? classes.map(String) : [];
      return reviveError(names, decodeFields(fields), decodeFields(hidden));
    }
    default:
      return decodeBinary(tag, String(value));
  }
}

function regExpOf(literal: string): RegExp {
  const end = literal.lastIndexOf('/');
  return new RegExp(literal.slice(1, end), literal.slice(end + 1));
}

function decodeBinary(tag: string, base64: string): unknown {
  const bytes = (): ArrayBuffer => fromBase64(base64);
  if (tag === 'ArrayBuffer') return bytes();
  if (tag === 'Buffer') return globalThis.Buffer?.from(bytes()) ?? new Uint8Array(bytes());
  const type = Object.entries(BINARY_TYPES).find(([name]) => name === tag)?.[1];
  if (type) return Reflect.construct(type, [bytes()]);
  throw new TraceFileError(
    `The recording holds a value of type ${JSON.stringify(tag)}, which needs a newer release of agentrig.`,
  );
}

export const BUILT_IN_ERRORS = [
  TypeError,
  RangeError,
  SyntaxError,
  ReferenceError,
  URIError,
  EvalError,
];

/**
 * An error that reads like the recorded one. Built-in classes are the real ones. An SDK's classes
 * are stand-ins of the same names, since the SDK is not known here.
 */
function reviveError(
  classNames: readonly string[],
  fields: Record<string, unknown>,
  hidden: Record<string, unknown>,
): Error {
  const error = instantiate(classNames, hidden);
  for (const [key, value] of Object.entries(hidden)) {
    const isSymbol = key.startsWith(SYMBOL_PREFIX);
    define(error, isSymbol ? Symbol.for(key.slice(SYMBOL_PREFIX.length)) : key, value, false);
  }
  for (const [key, value] of Object.entries(fields)) define(error, key, value, true);
  return error;
}

function instantiate(classNames: readonly string[], hidden: Record<string, unknown>): Error {
  if (classNames[0] === 'DOMException')
    return new DOMException(String(hidden.message), String(hidden.name));
  if (classNames[0] === 'AggregateError') return new AggregateError([]);
  const type = classNames.reduceRight<new () => Error>(
    (base, name) =>
      [Error, ...BUILT_IN_ERRORS].find((builtIn) => builtIn.name === name) ??
      Object.defineProperty(class extends base {}, 'name', { value: name }),
    Error,
  );
  return new type();
}

function define(error: Error, key: PropertyKey, value: unknown, enumerable: boolean): void {
  Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
}
