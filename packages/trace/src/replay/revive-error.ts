import { SYMBOL_PREFIX } from './stored-value.js';

const BUILT_IN = [TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError];

/**
 * An error that reads like the recorded one. Built-in classes are the real ones. An SDK's classes
 * are stand-ins of the same names, since the SDK is not known here.
 */
export function reviveError(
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
      [Error, ...BUILT_IN].find((builtIn) => builtIn.name === name) ??
      Object.defineProperty(class extends base {}, 'name', { value: name }),
    Error,
  );
  return new type();
}

function define(error: Error, key: PropertyKey, value: unknown, enumerable: boolean): void {
  Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
}
