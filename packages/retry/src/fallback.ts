import { emit } from '@agentrig/internal/emit';
import { markFinal } from '@agentrig/providers/internal';
import { Attempt } from './attempt.js';
import {
  classifyError,
  type ErrorClassification,
  EXHAUSTED_RULE,
  FINAL_RULE,
  isOutage,
} from './classify/classify-error.js';
import { FallbackExhaustedError, type FallbackFailure, RetryExhaustedError } from './errors.js';
import {
  check,
  checkOptions,
  FALLBACK_CHECKS,
  type FallbackOptions,
  type RetryContext,
  type StreamChunkOptions,
} from './options.js';
import { offerShrink, type Plan, runCall, runStream } from './plan.js';

/**
 * Calls each candidate in turn until one succeeds. It moves on after an outage, a rate limit, a
 * spent quota or exhausted retries.
 *
 * An abort, a spent agentrig budget and a LangGraph interrupt are always rethrown. Any other error
 * is rethrown if it came from the first candidate. If it came from a later one, or if no candidate
 * is left, the call throws `FallbackExhaustedError`.
 *
 * @example
 * const text = await withFallback([
 *   ({ signal }) => retryCall(askClaude, { signal }),
 *   ({ signal }) => retryCall(askGpt, { signal }),
 * ]);
 */
export function withFallback<Candidate extends (context: RetryContext) => unknown>(
  candidates: readonly Candidate[],
  options?: FallbackOptions,
): Promise<Awaited<ReturnType<Candidate>>>;
export async function withFallback(
  candidates: readonly ((context: RetryContext) => unknown)[],
  options: FallbackOptions = {},
): Promise<unknown> {
  return runCall(new FallbackPlan(candidates, options));
}

/**
 * `withFallback` for streams. It moves on only before the first content, so the reader never gets
 * parts of two answers.
 *
 * @example
 * const chunks = streamWithFallback([
 *   ({ signal }) => retryStream(streamPrimary, { signal, stallMs: 10_000 }),
 *   ({ signal }) => retryStream(streamBackup, { signal, stallMs: 10_000 }),
 * ]);
 */
export function streamWithFallback<Chunk>(
  candidates: readonly ((
    context: RetryContext,
  ) => AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>)[],
  options: FallbackOptions & StreamChunkOptions<NoInfer<Chunk>> = {},
): AsyncGenerator<Chunk, void, undefined> {
  return runStream(new FallbackPlan(candidates, options), options);
}

/** The decisions of one call or stream that has several candidates. */
export class FallbackPlan<Result> implements Plan<Result> {
  readonly #failures: FallbackFailure[] = [];
  #index = 0;
  #attempts = 0;
  #hasOfferedShrink = false;
  readonly #candidates: readonly ((context: RetryContext) => Result)[];
  readonly #options: FallbackOptions;

  constructor(
    candidates: readonly ((context: RetryContext) => Result)[],
    options: FallbackOptions,
  ) {
    this.#candidates = candidates;
    this.#options = options;
    check('candidates', candidates, ['a non-empty array of functions', areCandidates]);
    checkOptions(options, FALLBACK_CHECKS);
  }

  /** The index of the candidate whose turn it is. */
  get candidate(): number {
    return this.#index;
  }

  begin(isStream: boolean): Attempt {
    this.#options.signal?.throwIfAborted();
    return new Attempt(++this.#attempts, this.#options, isStream);
  }

  invoke(context: RetryContext): Result {
    // `recover` never moves the index past the last candidate.
    return this.#candidates[this.#index]?.(context) as Result;
  }

  async recover(error: unknown): Promise<void> {
    const options = this.#options;
    const index = this.#index;
    options.signal?.throwIfAborted();
    const failure = classifyError(error, options);
    const { kind } = failure;
    if (kind === 'aborted') throw error;
    if (failure.rule === FINAL_RULE) throw markFinal(error);
    this.#record(error);
    if (kind === 'context_overflow' && !this.#hasOfferedShrink) {
      this.#hasOfferedShrink = true;
      if (await offerShrink(options, error, this.#attempts)) return;
    }
    const movesOn = this.#movesOn(failure);
    if (!movesOn && index === 0) throw markFinal(error);
    if (!movesOn || index + 1 === this.#candidates.length) {
      throw new FallbackExhaustedError(this.#failures, error);
    }
    emit(options.onEvent, { type: 'retry.fallback', from: index, to: ++this.#index, kind });
  }

  #movesOn({ kind, rule }: ErrorClassification): boolean {
    if (rule === EXHAUSTED_RULE || isOutage(kind)) return true;
    if (kind === 'context_overflow') return this.#options.fallbackOnOverflow ?? false;
    return kind === 'quota' || kind === 'rate_limit';
  }

  #record(thrown: unknown): void {
    const retried = RetryExhaustedError.find(thrown)?.errors;
    for (const error of retried?.length ? retried : [thrown]) {
      const { kind } = classifyError(error, this.#options);
      this.#failures.push({ candidate: this.#index, kind, error });
    }
  }
}

function areCandidates(value: unknown): boolean {
  return (
    Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'function')
  );
}
