import { emit } from '@agentrig/internal/emit';
import { sleep } from '@agentrig/internal/timers';
import { markFinal } from '@agentrig/providers/internal';
import { Attempt, idleSignal } from './attempt.js';
import { classifyError, type ErrorClassification } from './classify/classify-error.js';
import { RetryExhaustedError, type RetryStopReason } from './errors.js';
import {
  checkRetryArguments,
  type RetryContext,
  type RetryPolicy,
  type StreamChunkOptions,
} from './options.js';
import { offerShrink, type Plan, runCall, runStream } from './plan.js';
import type { RetryThrottle, ThrottlePermit, ThrottleRequest } from './throttle/retry-throttle.js';

/**
 * Calls `call`, and calls it again while it fails in a way that may be temporary. A permanent error
 * is rethrown unchanged. If a temporary one outlasts the retries, it throws `RetryExhaustedError`.
 *
 * No timer or listener outlives the call, so one signal can serve a whole process. `fetch` does not
 * throw on an error status, so throw the response with its body, which tells a rate limit from a
 * spent quota: `Object.assign(new Error('Failed'), { response, body: await response.text() })`.
 *
 * @example
 * const client = new OpenAI({ maxRetries: 0 });
 * const reply = await retryCall(
 *   ({ signal }) => client.chat.completions.create(request, { signal }),
 *   { maxAttempts: 4, deadlineMs: 60_000 },
 * );
 */
export function retryCall<Value>(
  call: (context: RetryContext) => Value | PromiseLike<Value>,
  policy: RetryPolicy = {},
): Promise<Value> {
  try {
    checkRetryArguments(call, policy);
  } catch (error) {
    return Promise.reject(error);
  }
  if (policy.signal || policy.deadlineMs || policy.attemptTimeoutMs || policy.throttle) {
    return runCall(new RetryPlan(call, policy));
  }
  // Nothing can end or delay this attempt, and most succeed, so the plan is made only if needed.
  // It is not an `async` function because that costs measurably more.
  const recover = (error: unknown): Promise<Value> => {
    const plan = new RetryPlan(call, policy);
    return plan.recover(error, false).then(() => runCall(plan));
  };
  try {
    return Promise.resolve(call({ attempt: 1, signal: idleSignal() })).then(undefined, recover);
  } catch (error) {
    return recover(error);
  }
}

/**
 * Streams from `open`, and opens it again if it fails, stalls or ends before its first content.
 * Chunks before that content are held back, so the reader sees only one attempt. A later failure is
 * thrown, so no text is ever sent twice.
 *
 * Nothing starts until the first read, and leaving the loop aborts the request. A stream that you
 * neither finish, leave nor abort keeps its request open and its place in the throttle.
 *
 * @example
 * const chunks = retryStream(
 *   ({ signal }) => client.chat.completions.create({ ...request, stream: true }, { signal }),
 *   { stallMs: 10_000 },
 * );
 * for await (const chunk of chunks) console.log(chunk.choices[0]?.delta.content);
 */
export function retryStream<Chunk>(
  open: (context: RetryContext) => AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>,
  policy: RetryPolicy & StreamChunkOptions<NoInfer<Chunk>> = {},
): AsyncGenerator<Chunk, void, undefined> {
  checkRetryArguments(open, policy);
  return runStream(new RetryPlan(open, policy), policy);
}

/** How much of `maxAttempts` and `deadlineMs` a call has used. */
export interface RetryProgress {
  readonly errors: readonly unknown[];
  readonly deadlineAt?: number | undefined;
}

/** The decisions of one retried call or stream. */
export class RetryPlan<Result> implements Plan<Result> {
  readonly #errors: unknown[];
  #deadlineAt: number | undefined;
  #hasShrunk = false;
  readonly #policy: RetryPolicy;

  constructor(
    readonly invoke: (context: RetryContext) => Result,
    policy: RetryPolicy,
    { errors, deadlineAt }: RetryProgress = { errors: [] },
  ) {
    this.#policy = policy;
    this.#errors = [...errors];
    this.#deadlineAt = deadlineAt;
  }

  get progress(): RetryProgress {
    return { errors: [...this.#errors], deadlineAt: this.#deadlineAt };
  }

  begin(needsOwnSignal: boolean): Attempt | Promise<Attempt> {
    const { signal, deadlineMs, throttle } = this.#policy;
    signal?.throwIfAborted();
    if (deadlineMs) this.#deadlineAt ??= performance.now() + deadlineMs;
    if (throttle) return this.#queue(throttle, needsOwnSignal);
    return new Attempt(this.#errors.length + 1, this.#policy, needsOwnSignal, this.#deadlineAt);
  }

  async recover(error: unknown, isPastDeadline: boolean): Promise<void> {
    const policy = this.#policy;
    policy.signal?.throwIfAborted();
    const number = this.#errors.push(error);
    const failure = classifyError(error, policy);
    const { kind, rule, status } = failure;
    if (kind === 'context_overflow' && !this.#hasShrunk) {
      this.#hasShrunk = await offerShrink(policy, error, number, this.#deadlineAt);
      if (this.#hasShrunk) return;
    }
    if (!failure.retryable) throw kind === 'aborted' ? error : markFinal(error);
    if (isPastDeadline) throw this.#giveUp('deadline');
    const delayMs = this.#nextDelayMs(failure);
    emit(policy.onEvent, { type: 'retry.scheduled', attempt: number, delayMs, kind, rule, status });
    await (policy.sleep ?? sleep)(delayMs, policy.signal ?? idleSignal());
  }

  /** Whether `maxAttempts` allows another attempt after the one that is under way. */
  hasAttemptLeft(): boolean {
    return this.#errors.length + 1 - Number(this.#hasShrunk) < this.#maxAttempts();
  }

  /** Counts a failed attempt that the next one follows at once. */
  count(error: unknown): void {
    this.#errors.push(error);
  }

  /** Throws if the policy allows no further attempt. */
  #nextDelayMs(failure: ErrorClassification): number {
    const { throttle } = this.#policy;
    const { retryAfterMs } = failure;
    const failures = this.#errors.length - Number(this.#hasShrunk);
    const hintMs = retryAfterMs ?? 0;
    const leftMs = this.#leftMs();
    if (failures >= this.#maxAttempts()) throw this.#giveUp('max_attempts', retryAfterMs);
    if (hintMs && (hintMs >= leftMs || hintMs > this.#maxPauseMs())) {
      throw this.#giveUp('retry_after', hintMs);
    }
    const backoff = backoffMs(this.#policy, failures, hintMs);
    // Our own jitter must not spoil a retry that the server's hint has time for.
    const delayMs = backoff < leftMs ? backoff : (retryAfterMs ?? backoff);
    if (delayMs >= leftMs) throw this.#giveUp('deadline');
    if (throttle && !throttle.allowRetry(failure)) throw this.#giveUp('retry_budget', retryAfterMs);
    return delayMs;
  }

  async #queue(throttle: RetryThrottle, needsOwnSignal: boolean): Promise<Attempt> {
    const { signal } = this.#policy;
    const permit = await this.#acquire(throttle, { signal, isRetry: this.#errors.length > 0 });
    // The abort may have come just after the permit.
    if (signal?.aborted) permit.release();
    signal?.throwIfAborted();
    return new Attempt(this.#errors.length + 1, this.#policy, needsOwnSignal, this.#deadlineAt, {
      permit,
      queueAgain: (signal) => this.#acquire(throttle, { signal, isRetry: true, isResumed: true }),
    });
  }

  async #acquire(
    throttle: RetryThrottle,
    request: Pick<ThrottleRequest, 'signal' | 'isRetry' | 'isResumed'>,
  ): Promise<ThrottlePermit> {
    const answer = await throttle.acquire({
      ...request,
      tokens: this.#policy.estimatedTokens ?? 0,
      timeoutMs: this.#leftMs(),
      maxPauseMs: this.#maxPauseMs(),
    });
    if ('refused' in answer) throw this.#giveUp(answer.refused, answer.retryAfterMs);
    return answer;
  }

  #maxAttempts(): number {
    return this.#policy.maxAttempts ?? 3;
  }

  #leftMs(): number {
    return (this.#deadlineAt ?? Infinity) - performance.now();
  }

  #maxPauseMs(): number {
    return this.#policy.maxRetryAfterMs ?? this.#policy.deadlineMs ?? 60_000;
  }

  #giveUp(reason: RetryStopReason, retryAfterMs?: number): RetryExhaustedError {
    const attempts = this.#errors.length;
    emit(this.#policy.onEvent, { type: 'retry.exhausted', attempts, reason, retryAfterMs });
    return new RetryExhaustedError(reason, this.#errors, retryAfterMs);
  }
}

/** Callers who got the same hint are spread over this share of it. */
const HINT_SPREAD = 0.1;

/** The wait after `failures` failed attempts: full jitter, and never less than the server's hint. */
function backoffMs(policy: RetryPolicy, failures: number, hintMs: number): number {
  const { baseDelayMs = 500, maxDelayMs = 30_000, jitter = true } = policy;
  // The exponent is capped because 0 times Infinity is NaN.
  const ceilingMs = Math.min(maxDelayMs, baseDelayMs * 2 ** Math.min(failures - 1, 64));
  if (!jitter) return Math.max(ceilingMs, hintMs);
  const share = Math.random();
  const spreadMs = Math.min(ceilingMs, hintMs * HINT_SPREAD);
  return Math.round(Math.max(share * ceilingMs, hintMs + share * spreadMs));
}
