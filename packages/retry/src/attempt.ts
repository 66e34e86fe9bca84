import { onAbort } from '@agentrig/internal/signals';
import { Alarm } from './alarm.js';
import { classifyError } from './classify/classify-error.js';
import { AttemptTimeoutError } from './errors/attempt-timeout-error.js';
import { idleSignal } from './idle-signal.js';
import { now } from './now.js';
import type { RetryContext, RetryPolicy } from './retry-policy.js';
import type { ThrottlePermit } from './throttle/retry-throttle.js';

/** A sequence of attempts: the retries of one model, or one model after another. */
export interface Plan<Result> {
  /** The next attempt, once it has its turn. */
  begin(isStream: boolean): Attempt | Promise<Attempt>;
  /** Runs the user's callback. */
  invoke(context: RetryContext): Result;
  /** Resolves when it is time for another attempt, or throws the final error. */
  recover(error: unknown, isPastDeadline: boolean): Promise<void>;
}

/** One attempt's signal, time limits and permit. Whoever begins one must `end` it. */
export class Attempt {
  readonly context: RetryContext;
  isPastDeadline = false;
  readonly #controller?: AbortController;
  readonly #stopFollowing?: () => void;
  readonly #timeoutAt: number;
  readonly #policy: RetryPolicy;
  readonly #deadlineAt: number;
  readonly #alarm = new Alarm((dueAt) => this.#expire(dueAt));
  #interrupt?: (reason: unknown) => void;
  #permit?: ThrottlePermit;

  constructor(
    number: number,
    policy: RetryPolicy,
    isStream: boolean,
    deadlineAt = Infinity,
    permit?: ThrottlePermit,
  ) {
    const { signal, attemptTimeoutMs } = policy;
    this.#policy = policy;
    this.#deadlineAt = deadlineAt;
    this.#permit = permit;
    this.#timeoutAt = attemptTimeoutMs ? now() + attemptTimeoutMs : Infinity;
    if (isStream || attemptTimeoutMs || deadlineAt < Infinity) {
      this.#controller = new AbortController();
    }
    this.context = { attempt: number, signal: this.#controller?.signal ?? signal ?? idleSignal() };
    this.#stopFollowing =
      signal &&
      onAbort(signal, () => {
        this.abort(signal.reason);
        // The reader of an aborted stream may never come back to end it.
        this.end();
      });
  }

  /** Waits for `work` within the time limits, even if it ignores the signal. One wait at a time. */
  wait<Value>(work: Value | PromiseLike<Value>, stallAt = Infinity): Value | PromiseLike<Value> {
    if (!this.#controller && !this.#policy.signal) return work;
    const { signal } = this.context;
    // Not `untilAborted`, whose listener and promises would be paid for at every chunk.
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      if (signal.aborted) reject(signal.reason);
      else this.#alarm.set(Math.min(this.#deadlineAt, this.#timeoutAt, stallAt));
      Promise.resolve(work).then((value) => {
        this.#alarm.pause();
        resolve(value);
      }, reject);
    });
  }

  /** Throws if the attempt is over. A stream whose chunks are always ready never meets a timer. */
  checkAlive(stallAt: number): void {
    const endAt = Math.min(this.#deadlineAt, this.#timeoutAt, stallAt);
    if (now() >= endAt) this.#expire(endAt);
    this.context.signal.throwIfAborted();
  }

  reportSuccess(): void {
    this.#permit?.report();
  }

  /** Tells the throttle, unless it was the caller who ended the attempt. */
  reportFailure(error: unknown): void {
    if (this.isPastDeadline || this.#policy.signal?.aborted) return;
    this.#permit?.report(classifyError(error, this.#policy));
  }

  abort(reason?: unknown): void {
    this.#controller?.abort(reason);
    this.#interrupt?.(this.context.signal.reason);
  }

  end(): void {
    this.#alarm.clear();
    this.#stopFollowing?.();
    this.#permit?.release();
    this.#permit = undefined;
  }

  #expire(endAt: number): void {
    const limit = endAt === this.#timeoutAt ? 'attemptTimeoutMs' : 'stallMs';
    this.isPastDeadline = endAt === this.#deadlineAt;
    this.abort(new AttemptTimeoutError(this.isPastDeadline ? 'deadlineMs' : limit));
  }
}
