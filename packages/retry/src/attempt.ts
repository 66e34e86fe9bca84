import { classifyError } from './classify/classify-error.js';
import { AttemptTimeoutError } from './errors/attempt-timeout-error.js';
import { idleSignal } from './idle-signal.js';
import type { RetryContext, RetryPolicy } from './retry-policy.js';
import type { ThrottlePermit } from './throttle/retry-throttle.js';
import { now, startTimer, unlessAborted } from './timers.js';

/** A sequence of attempts: the retries of one model, or one model after another. */
export interface Plan<Result> {
  /** The next attempt, once it has its turn. */
  begin(isStream: boolean): Attempt | Promise<Attempt>;
  /** Runs the user's callback. */
  invoke(context: RetryContext): Result;
  /** Resolves when it is time for another attempt, or throws the final error. */
  recover(error: unknown, isPastDeadline: boolean): Promise<void>;
}

/** One attempt's signal and time limits. Timers run only while it waits, so none is left behind. */
export class Attempt {
  readonly context: RetryContext;
  isPastDeadline = false;
  readonly #controller?: AbortController;
  readonly #timeoutAt: number;
  readonly #policy: RetryPolicy;
  readonly #deadlineAt: number;

  constructor(
    number: number,
    policy: RetryPolicy,
    isStream: boolean,
    deadlineAt = Infinity,
    readonly permit?: ThrottlePermit,
  ) {
    this.#policy = policy;
    this.#deadlineAt = deadlineAt;
    const { signal, attemptTimeoutMs } = policy;
    this.#timeoutAt = attemptTimeoutMs ? now() + attemptTimeoutMs : Infinity;
    if (isStream || attemptTimeoutMs || deadlineAt < Infinity) {
      this.#controller = new AbortController();
    }
    const own = this.#controller?.signal;
    // `any` goes on following the caller's signal after the call, and needs no listener to do so.
    const joined = own && signal ? AbortSignal.any([own, signal]) : (own ?? signal);
    this.context = { attempt: number, signal: joined ?? idleSignal() };
  }

  /** Waits for `work` within the time limits, whether or not it heeds the signal. */
  wait<Value>(work: Value | PromiseLike<Value>, stallAt = Infinity): Value | PromiseLike<Value> {
    if (!this.#controller && !this.#policy.signal) return work;
    const settled = unlessAborted(work, this.context.signal);
    const endAt = Math.min(this.#deadlineAt, this.#timeoutAt, stallAt);
    if (endAt === Infinity) return settled;
    const timer = startTimer(() => this.#expire(endAt), Math.max(0, endAt - now()));
    return settled.finally(() => clearTimeout(timer));
  }

  /** Throws if the attempt is over. A stream whose chunks are always ready never meets a timer. */
  checkAlive(): void {
    const endAt = Math.min(this.#deadlineAt, this.#timeoutAt);
    if (now() >= endAt) this.#expire(endAt);
    this.context.signal.throwIfAborted();
  }

  /** Tells the throttle, unless it was the caller who ended the attempt. */
  reportFailure(error: unknown): void {
    if (this.isPastDeadline || this.#policy.signal?.aborted) return;
    this.permit?.report(classifyError(error, this.#policy));
  }

  abort(reason?: unknown): void {
    this.#controller?.abort(reason);
  }

  #expire(endAt: number): void {
    const limit = endAt === this.#timeoutAt ? 'attemptTimeoutMs' : 'stallMs';
    this.isPastDeadline = endAt === this.#deadlineAt;
    this.abort(new AttemptTimeoutError(this.isPastDeadline ? 'deadlineMs' : limit));
  }
}
