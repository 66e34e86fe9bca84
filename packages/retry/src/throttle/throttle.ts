import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { onAbort } from '@agentrig/internal/signals';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import { type ErrorClassification, isOutage } from '../classify/classify-error.js';
import {
  AMOUNT,
  CALLBACK,
  type Checks,
  COUNT,
  checkOptions,
  LIMIT,
  type RetryEvent,
} from '../options.js';
import { Breaker, type BreakerState } from './breaker.js';
import { MinuteWindow, Pacer, RetryBudget } from './limits.js';
import type {
  RetryThrottle,
  ThrottlePermit,
  ThrottleRefusal,
  ThrottleRequest,
} from './retry-throttle.js';

/** Options of `Throttle`. */
export interface ThrottleOptions {
  /** Requests in flight at once. A stream counts until it ends. Default no limit. */
  readonly maxConcurrency?: number | undefined;
  /** Requests in any 60 seconds, retries included. Default no limit. */
  readonly requestsPerMinute?: number | undefined;
  /**
   * Limits the sum of `estimatedTokens` in any 60 seconds. A single call above the limit is
   * refused. Default no limit.
   */
  readonly tokensPerMinute?: number | undefined;
  /** Callers that may wait. Any more are refused. Default 10,000. */
  readonly maxQueueSize?: number | undefined;
  /** How long all callers pause after a 429 that gives no wait time. Default 1,000. */
  readonly pauseMs?: number | undefined;
  /**
   * How many retries each call adds to the retry budget. The budget starts at 10, and drifts back
   * to 10 over about ten seconds. Retries of a 429 are free. Default 0.1.
   */
  readonly retryRatio?: number | undefined;
  /**
   * How many `overloaded`, `timeout` or `transient` failures in a row open the circuit breaker.
   * `Infinity` turns the breaker off. Default 10.
   */
  readonly maxConsecutiveFailures?: number | undefined;
  /** How long the breaker stays open before it lets one probe through. Default 5,000. */
  readonly cooldownMs?: number | undefined;
  /**
   * What happens to callers while the breaker is open. `'fail'`, the default, refuses them, which
   * suits a fallback. `'wait'` queues them, which suits batch work with a `deadlineMs`.
   */
  readonly whenOpen?: 'fail' | 'wait' | undefined;
  /** Receives the events of pauses and of the breaker. */
  readonly onEvent?: ((event: RetryEvent) => unknown) | undefined;
}

const THROTTLE_CHECKS: Checks<ThrottleOptions> = {
  maxConcurrency: COUNT,
  requestsPerMinute: COUNT,
  tokensPerMinute: LIMIT,
  maxQueueSize: COUNT,
  pauseMs: AMOUNT,
  retryRatio: AMOUNT,
  maxConsecutiveFailures: COUNT,
  cooldownMs: AMOUNT,
  whenOpen: ['"fail" or "wait"', (value) => value === 'fail' || value === 'wait'],
  onEvent: CALLBACK,
};

interface Waiter extends ThrottleRequest {
  readonly deadlineAt: number;
  answer(answer: ThrottlePermit | ThrottleRefusal): void;
}

/**
 * Coordinates all callers of one model in this process, with a shared pause after a 429, a retry
 * budget, a circuit breaker and optional limits. Callers wait in order of arrival. After a pause
 * they resume at up to 20 a second, and that rate doubles every 3 seconds.
 *
 * @example
 * const throttle = new Throttle({ maxConcurrency: 20, tokensPerMinute: 200_000 });
 * await retryCall(ask, { throttle, estimatedTokens: 1_500 });
 */
export class Throttle implements RetryThrottle {
  readonly #options: ThrottleOptions;
  readonly #breaker: Breaker;
  readonly #requests: MinuteWindow;
  readonly #tokens: MinuteWindow;
  readonly #pacer = new Pacer();
  readonly #budget = new RetryBudget();
  readonly #queue = new Set<Waiter>();
  #inFlight = 0;
  #timer?: Timer;

  constructor(options: ThrottleOptions = {}) {
    checkOptions(options, THROTTLE_CHECKS);
    this.#options = options;
    this.#breaker = new Breaker(options);
    this.#requests = new MinuteWindow(options.requestsPerMinute);
    this.#tokens = new MinuteWindow(options.tokensPerMinute);
  }

  /** Waits for one attempt's turn. `retryCall` and `retryStream` call this for you. */
  acquire(request: ThrottleRequest): Promise<ThrottlePermit | ThrottleRefusal> {
    const { tokensPerMinute = Infinity, maxQueueSize = 10_000 } = this.#options;
    const { signal, tokens, timeoutMs } = request;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (tokens > tokensPerMinute) {
        throw mustBe('estimatedTokens', `at most tokensPerMinute (${tokensPerMinute})`, tokens);
      }
      if (this.#queue.size >= maxQueueSize) return resolve({ refused: 'queue_full' });
      const answer: Waiter['answer'] = (value) => {
        this.#queue.delete(waiter);
        clearTimeout(timer);
        stopListening?.();
        resolve(value);
      };
      const leave = (): void => {
        if (signal?.aborted) reject(signal.reason);
        answer({ refused: 'deadline' });
        this.#advance();
      };
      const waiter: Waiter = { ...request, deadlineAt: performance.now() + timeoutMs, answer };
      const timer = timeoutMs < Infinity ? startTimer(leave, Math.max(0, timeoutMs)) : undefined;
      const stopListening = signal && onAbort(signal, leave);
      this.#queue.add(waiter);
      this.#refuseIfCannotWait(waiter);
      this.#advance();
    });
  }

  /** Spends from the retry budget. Retries of a 429 are free, since they are paced instead. */
  allowRetry({ kind }: ErrorClassification): boolean {
    return kind === 'rate_limit' || this.#budget.withdraw();
  }

  /** Admits callers from the head of the queue, and sets the one timer for the next. */
  #advance(): void {
    clearTimeout(this.#timer);
    for (const waiter of this.#queue) {
      if (this.#refuseIfCannotWait(waiter)) continue;
      if (this.#inFlight >= (this.#options.maxConcurrency ?? Infinity)) return;
      const readyAt = Math.max(
        this.#breaker.readyAt(),
        this.#pacer.readyAt(),
        waiter.isResumed ? 0 : this.#requests.readyAt(1),
        waiter.isResumed ? 0 : this.#tokens.readyAt(waiter.tokens),
      );
      const waitMs = readyAt - performance.now();
      if (waitMs > 0) {
        if (waitMs < Infinity) this.#timer = startTimer(() => this.#advance(), waitMs);
        return;
      }
      waiter.answer(this.#admit(waiter));
    }
  }

  #refuseIfCannotWait({ deadlineAt, maxPauseMs, answer }: Waiter): boolean {
    const openMs = Math.ceil(this.#breaker.readyAt() - performance.now());
    const pauseMs = Math.ceil(this.#pacer.pausedUntil - performance.now());
    if (openMs > 0 && this.#options.whenOpen !== 'wait') {
      answer({ refused: 'circuit_open', retryAfterMs: openMs < Infinity ? openMs : undefined });
    } else if (pauseMs > maxPauseMs || this.#pacer.pausedUntil >= deadlineAt) {
      answer({ refused: 'retry_after', retryAfterMs: pauseMs });
    } else return false;
    return true;
  }

  #admit({ tokens, isRetry, isResumed }: Waiter): ThrottlePermit {
    const ticket = this.#breaker.admit();
    this.#inFlight++;
    this.#pacer.use();
    if (!isResumed) {
      this.#requests.use(1);
      this.#tokens.use(tokens);
    }
    if (!isRetry) this.#budget.deposit(this.#options.retryRatio ?? 0.1);
    return {
      report: (failure) => {
        this.#recordResult(ticket, failure);
        this.#advance();
      },
      release: () => {
        this.#inFlight--;
        this.#breaker.release(ticket);
        this.#advance();
      },
    };
  }

  #recordResult(ticket: BreakerState, failure?: ErrorClassification): void {
    if (!failure) {
      // A provider that has just come back should not meet the whole queue at once.
      if (this.#breaker.succeed(ticket)) this.#pacer.pause(0);
    } else if (failure.kind === 'rate_limit') {
      const pauseMs = failure.retryAfterMs ?? this.#options.pauseMs ?? 1000;
      this.#pacer.pause(pauseMs);
      for (const waiter of this.#queue) this.#refuseIfCannotWait(waiter);
      emit(this.#options.onEvent, { type: 'retry.paused', pauseMs });
    } else if (isOutage(failure.kind)) this.#breaker.fail(ticket);
  }
}
