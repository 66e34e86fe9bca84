import type { RetryPolicy } from './retry-policy.js';

/** Callers who got the same hint are spread over this share of it. */
const HINT_SPREAD = 0.1;

/** The wait after `failures` failed attempts: full jitter, and never less than the server's hint. */
export function backoffMs(policy: RetryPolicy, failures: number, hintMs: number): number {
  const { baseDelayMs = 500, maxDelayMs = 30_000, jitter = true } = policy;
  // The exponent is capped because 0 times Infinity is NaN.
  const ceilingMs = Math.min(maxDelayMs, baseDelayMs * 2 ** Math.min(failures - 1, 64));
  if (!jitter) return Math.max(ceilingMs, hintMs);
  const share = Math.random();
  const spreadMs = Math.min(ceilingMs, hintMs * HINT_SPREAD);
  return Math.round(Math.max(share * ceilingMs, hintMs + share * spreadMs));
}
