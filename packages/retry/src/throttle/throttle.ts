import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { onAbort } from '@agentrig/internal/signals';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import { checkOptions } from '../check-options.js';
import { type ErrorClassification, isOutage } from '../classify/classify-error.js';
import { now } from '../now.js';
import { Breaker, type BreakerState } from './breaker.js';
import { MinuteWindow } from './minute-window.js';
import { Pacer } from './pacer.js';
import { RetryBudget } from './retry-budget.js';
import type {
  RetryThrottle,
  ThrottlePermit,
  ThrottleRefusal,
  ThrottleRequest,
} from './retry-throttle.js';
import { THROTTLE_CHECKS, type ThrottleOptions } from './throttle-options.js';

interface Waiter extends ThrottleRequest {
  readonly deadlineAt: number;
  answer(answer: ThrottlePermit | ThrottleRefusal): void;
}

/**
 * What all callers of one model share: a pause after a 429, a retry budget, a circuit breaker and
 * optional limits. Callers wait their turn in order of arrival.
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
      const waiter: Waiter = { ...request, deadlineAt: now() + timeoutMs, answer };
      const timer = timeoutMs < Infinity ? startTimer(leave, Math.max(0, timeoutMs)) : undefined;
      const stopListening = signal && onAbort(signal, leave);
      this.#queue.add(waiter);
      this.#refuseIfHopeless(waiter);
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
      if (this.#refuseIfHopeless(waiter)) continue;
      if (this.#inFlight >= (this.#options.maxConcurrency ?? Infinity)) return;
      const readyAt = Math.max(
        this.#breaker.readyAt(),
        this.#pacer.readyAt(),
        this.#requests.readyAt(1),
        this.#tokens.readyAt(waiter.tokens),
      );
      const waitMs = readyAt - now();
      if (waitMs > 0) {
        if (waitMs < Infinity) this.#timer = startTimer(() => this.#advance(), waitMs);
        return;
      }
      waiter.answer(this.#admit(waiter));
    }
  }

  #refuseIfHopeless({ deadlineAt, maxPauseMs, answer }: Waiter): boolean {
    const openMs = Math.ceil(this.#breaker.readyAt() - now());
    const pauseMs = Math.ceil(this.#pacer.pausedUntil - now());
    if (openMs > 0 && this.#options.whenOpen !== 'wait') {
      answer({ refused: 'circuit_open', retryAfterMs: openMs < Infinity ? openMs : undefined });
    } else if (pauseMs > maxPauseMs || this.#pacer.pausedUntil >= deadlineAt) {
      answer({ refused: 'retry_after', retryAfterMs: pauseMs });
    } else return false;
    return true;
  }

  #admit({ tokens, isRetry }: Waiter): ThrottlePermit {
    const ticket = this.#breaker.admit();
    this.#inFlight++;
    this.#pacer.use();
    this.#requests.use(1);
    this.#tokens.use(tokens);
    if (!isRetry) this.#budget.deposit(this.#options.retryRatio ?? 0.1);
    return {
      report: (failure) => {
        this.#learn(ticket, failure);
        this.#advance();
      },
      release: () => {
        this.#inFlight--;
        this.#breaker.release(ticket);
        this.#advance();
      },
    };
  }

  #learn(ticket: BreakerState, failure?: ErrorClassification): void {
    if (!failure) {
      // A provider that has just come back should not meet the whole queue at once.
      if (this.#breaker.succeed(ticket)) this.#pacer.pause(0);
    } else if (failure.kind === 'rate_limit') {
      const pauseMs = failure.retryAfterMs ?? this.#options.pauseMs ?? 1000;
      this.#pacer.pause(pauseMs);
      for (const waiter of this.#queue) this.#refuseIfHopeless(waiter);
      emit(this.#options.onEvent, { type: 'retry.paused', pauseMs });
    } else if (isOutage(failure.kind)) this.#breaker.fail(ticket);
  }
}
