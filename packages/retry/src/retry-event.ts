import type { ErrorKind } from './classify/error-rule.js';
import type { RetryStopReason } from './errors/retry-exhausted-error.js';

/** What `onEvent` receives. Events never hold an error's message, which may quote the prompt. */
export type RetryEvent =
  | {
      readonly type: 'retry.scheduled';
      /** The attempt that failed. */
      readonly attempt: number;
      readonly delayMs: number;
      readonly kind: ErrorKind;
      readonly rule: string;
      readonly status?: number;
    }
  | {
      readonly type: 'retry.exhausted';
      readonly attempts: number;
      readonly reason: RetryStopReason;
      readonly retryAfterMs?: number;
    }
  | { readonly type: 'retry.context_overflow'; readonly attempt: number }
  | {
      readonly type: 'retry.fallback';
      /** Indexes into the list of candidates. */
      readonly from: number;
      readonly to: number;
      readonly kind: ErrorKind;
    }
  | { readonly type: 'retry.paused'; readonly pauseMs: number }
  | { readonly type: 'retry.circuit_opened'; readonly cooldownMs: number }
  | { readonly type: 'retry.circuit_closed' };
