import type { ErrorClassification } from '../classify/classify-error.js';

/** The interface of the `throttle` option. Implement it to share a throttle between processes. */
export interface RetryThrottle {
  /** Waits for one attempt's turn. Rejects with the signal's reason if that aborts first. */
  acquire(request: ThrottleRequest): Promise<ThrottlePermit | ThrottleRefusal>;
  /** Whether this failure may be retried. Returning `true` spends from the retry budget. */
  allowRetry(failure: ErrorClassification): boolean;
}

/** One attempt that asks for its turn. */
export interface ThrottleRequest {
  /** False for a call's first attempt. */
  readonly isRetry: boolean;
  /**
   * Set when the attempt released its permit to wait for a budget. Do not count it a second time.
   */
  readonly isResumed?: boolean;
  /** The policy's `estimatedTokens`. */
  readonly tokens: number;
  /** The time left until the call's deadline, or `Infinity`. */
  readonly timeoutMs: number;
  /** The longest server-requested pause that the call will wait for. */
  readonly maxPauseMs: number;
  /** The caller's signal. */
  readonly signal?: AbortSignal;
}

/** Permission to send one request. */
export interface ThrottlePermit {
  /** Reports the outcome, where no argument means success. A stream may succeed and then fail. */
  report(failure?: ErrorClassification): void;
  /** Called once, when the request is over. */
  release(): void;
}

/** The answer when no request may be sent. */
export interface ThrottleRefusal {
  /** Why the request was refused. */
  readonly refused: 'circuit_open' | 'queue_full' | 'retry_after' | 'deadline';
  /** How long to wait before trying again, if that is known. */
  readonly retryAfterMs?: number;
}
