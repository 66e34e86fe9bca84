import { readProperty } from '@agentrig/internal/unknown-values';
import {
  AMOUNT,
  CALLBACK,
  type Checks,
  COUNT,
  check,
  checkOptions,
  FLAG,
  LIMIT,
} from './check-options.js';
import type { FallbackOptions } from './fallback-plan.js';
import type { RecoveryOptions, RetryPolicy } from './retry-policy.js';
import type { StreamChunkOptions } from './stream/chunk-options.js';

/** The stream options are allowed everywhere, so that one policy can serve calls and streams. */
const SHARED_CHECKS: Checks<RecoveryOptions & StreamChunkOptions<unknown>> = {
  signal: ['an AbortSignal', (value) => readProperty(value, 'aborted') !== undefined],
  rules: [
    'an array of rules, each with a name and a kind',
    (value) => Array.isArray(value) && value.every((rule) => rule?.name && rule.kind),
  ],
  onContextOverflow: CALLBACK,
  onEvent: CALLBACK,
  isContent: CALLBACK,
  isFinal: CALLBACK,
  errorOf: CALLBACK,
};

export const POLICY_CHECKS: Checks<RetryPolicy> = /* @__PURE__ */ Object.assign(
  {
    maxAttempts: COUNT,
    baseDelayMs: AMOUNT,
    maxDelayMs: ['a number of at least 0', (value) => typeof value === 'number' && value >= 0],
    jitter: FLAG,
    maxRetryAfterMs: LIMIT,
    deadlineMs: LIMIT,
    attemptTimeoutMs: LIMIT,
    stallMs: LIMIT,
    throttle: ['a Throttle', (value) => typeof readProperty(value, 'acquire') === 'function'],
    estimatedTokens: AMOUNT,
    sleep: CALLBACK,
  } satisfies Partial<Checks<RetryPolicy>>,
  SHARED_CHECKS,
);

export const FALLBACK_CHECKS: Checks<FallbackOptions> = /* @__PURE__ */ Object.assign(
  { fallbackOnOverflow: FLAG },
  SHARED_CHECKS,
);

export function checkRetryArguments(callback: unknown, policy: unknown): void {
  check('the callback', callback, CALLBACK);
  checkOptions(policy, POLICY_CHECKS);
}
