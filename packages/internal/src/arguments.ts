// Refusing what a calling program got wrong.

import { isRecord } from './unknown-values.js';

const MAX_QUOTED_LENGTH = 60;

/** A mistake in the calling program. No retry and no model can fix it. */
export function invalidArgument(message: string, options?: ErrorOptions): TypeError {
  return Object.assign(new TypeError(message, options), {
    code: 'AGENTRIG_INVALID_ARGUMENT',
    retryable: false,
  });
}

/** Reads like `maxAttempts must be a whole number of at least 1, got 0.` */
export function mustBe(name: string, expectation: string, actual: unknown): TypeError {
  return invalidArgument(`${name} must be ${expectation}, got ${describeValue(actual)}.`);
}

/** A few words on a value for an error message. Never shows what an object holds. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    const isLong = value.length > MAX_QUOTED_LENGTH;
    return JSON.stringify(isLong ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  return Array.isArray(value) ? 'an array' : 'an object';
}

/** Refuses an optional callback that is given but is no function. */
export function checkFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') throw mustBe(name, 'a function', value);
}

/** Refuses anything but `undefined`, `Infinity` or a whole number of at least `least`. */
export function checkCount(name: string, value: number | undefined, least: number): void {
  if (value === undefined || value === Number.POSITIVE_INFINITY) return;
  if (Number.isInteger(value) && value >= least) return;
  throw mustBe(name, `a whole number of at least ${least}`, value);
}

/** Refuses anything but `undefined` or a positive number, `Infinity` included. */
export function checkDuration(name: string, value: number | undefined): void {
  if (value === undefined || (typeof value === 'number' && value > 0)) return;
  throw mustBe(name, 'a number of milliseconds above 0', value);
}

/** Refuses a misspelled option, since ignoring it would silently leave a limit or a guard off. */
export function checkOptionNames(owner: string, options: unknown, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe('options', 'an object', options);
  for (const name in options) {
    if (names.includes(name)) continue;
    throw invalidArgument(`${owner} has no option "${name}". It takes ${names.join(', ')}.`);
  }
}

/** A group of options is spread, which would silently pass over `retry: 5`. */
export function checkOptionGroup(name: string, options: unknown): void {
  if (options !== undefined && !isRecord(options))
    throw mustBe(name, 'an object of options', options);
}
