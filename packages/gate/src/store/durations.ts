// How long the stores keep a circuit or a history, and how they write a duration.

import type { RepeatId } from './gate-store.js';

export const DAY_MS = 86_400_000;
/** A closed circuit's count is forgotten this long after its last failure. */
export const CLOSED_TTL_MS = 86_400_000;
/** An open circuit that nobody calls for this long is forgotten, whatever its cooldown. */
export const OPEN_TTL_MS = 30 * DAY_MS;

/** How long after it last began a call's history is forgotten. */
export function repeatTtlOf({ isDurable }: RepeatId): number {
  return isDurable ? 30 * DAY_MS : 3_600_000;
}

const THOUSAND_YEARS_MS = 365_000 * DAY_MS;

/** A database takes neither fractions nor `Infinity`, for which a thousand years serves as well. */
export function wholeMs(durationMs: number): number {
  return Math.min(Math.ceil(durationMs), THOUSAND_YEARS_MS);
}
