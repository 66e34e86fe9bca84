export {
  type ClassifyOptions,
  classifyError,
  type ErrorClassification,
} from './classify/classify-error.js';
export type { ErrorFacts, ErrorKind, ErrorRule } from './classify/error-rule.js';
export { AttemptTimeoutError } from './errors/attempt-timeout-error.js';
export { FallbackExhaustedError, type FallbackFailure } from './errors/fallback-exhausted-error.js';
export { RetryExhaustedError, type RetryStopReason } from './errors/retry-exhausted-error.js';
export { TruncatedStreamError } from './errors/truncated-stream-error.js';
export type { FallbackOptions } from './fallback-plan.js';
export { retryCall } from './retry-call.js';
export type { RetryEvent } from './retry-event.js';
export type { RetryContext, RetryPolicy } from './retry-policy.js';
export { retryStream } from './retry-stream.js';
export type { StreamChunkOptions } from './stream/chunk-options.js';
export { streamWithFallback } from './stream-with-fallback.js';
export type {
  RetryThrottle,
  ThrottlePermit,
  ThrottleRefusal,
  ThrottleRequest,
} from './throttle/retry-throttle.js';
export { Throttle } from './throttle/throttle.js';
export type { ThrottleOptions } from './throttle/throttle-options.js';
export { withFallback } from './with-fallback.js';
