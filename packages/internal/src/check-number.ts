import { mustBe } from './invalid-argument.js';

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
