const THOUSAND_YEARS_MS = 365_000 * 86_400_000;

/** Redis takes neither fractions nor `Infinity`, for which a thousand years serves as well. */
export function wholeMs(durationMs: number): number {
  return Math.min(Math.ceil(durationMs), THOUSAND_YEARS_MS);
}
