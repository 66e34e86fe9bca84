import { mustBe } from './invalid-argument.js';

/** Refuses an optional callback that is given but is no function. */
export function checkFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') throw mustBe(name, 'a function', value);
}
