import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';

export type Check = readonly [expectation: string, holds: (value: unknown) => boolean];

/** A check for every option, so that a new option cannot go without one. */
export type Checks<Options> = Readonly<Record<keyof Options, Check>>;

export const COUNT: Check = [
  'a whole number of at least 1',
  (value) => value === Infinity || (Number.isInteger(value) && Number(value) > 0),
];
export const AMOUNT: Check = [
  'a finite number of at least 0',
  (value) => Number.isFinite(value) && Number(value) >= 0,
];
export const LIMIT: Check = ['a number above 0', (value) => typeof value === 'number' && value > 0];
export const FLAG: Check = ['true or false', (value) => typeof value === 'boolean'];
export const CALLBACK: Check = ['a function', (value) => typeof value === 'function'];

export function check(name: string, value: unknown, expected: Check): void {
  // Indexed, because destructuring an array is slow enough to show in every call.
  if (!expected[1](value)) throw mustBe(name, expected[0], value);
}

/** Refuses unknown names too: ignoring `maxRetries: 0` would do the opposite of what was meant. */
export function checkOptions(options: unknown, checks: Readonly<Record<string, Check>>): void {
  if (!isRecord(options)) throw mustBe('options', 'an object', options);
  for (const name in options) {
    const value = options[name];
    if (value === undefined) continue;
    const expected = checks[name];
    if (!Array.isArray(expected)) {
      throw invalidArgument(`${name} is not an option. Use ${Object.keys(checks).join(', ')}.`);
    }
    check(name, value, expected);
  }
}
