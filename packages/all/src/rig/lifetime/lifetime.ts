// When a run ends, and how. Its callback, the stream that this returns and each `waitUntil` promise
// hold it open, and it ends when the last of them lets go.

import type { Ending } from '@agentrig/internal/observe-stream';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import { readProperty } from '@agentrig/internal/unknown-values';

/** How a run, or something that held it open, ended. */
export type RunEnding =
  { readonly status: 'ok' } | { readonly status: 'error' | 'aborted'; readonly error: unknown };

export const OK: RunEnding = { status: 'ok' };

export function endingFor(error: unknown): RunEnding {
  return { status: readProperty(error, 'name') === 'AbortError' ? 'aborted' : 'error', error };
}

/**
 * Lets go of a run. If that ends it, the promise waits until the end has been written. It rejects if
 * the rig has ended the run or the end could not be written, since the result is then no answer.
 * A holder that cannot tell how its work went gives no ending, which leaves it to `modelFailure`.
 */
export type Release = (ending: RunEnding | undefined) => Promise<void>;

/** What a lifetime reads and writes of its run's progress. */
interface Progress {
  hasEnded: boolean;
  readonly endedBy?: Error;
}

/** A model call or a tool call that is under way. */
export interface OpenCall {
  /** A stream has given a part of its answer. */
  onContent(): void;
  /** A model call says how it ended. */
  end(ending?: Ending): void;
}

/** Long enough for an agent that is still at work to go from one call to the next. */
const BETWEEN_CALLS_MS = 50;

/** A stream that has lost its reader and falls silent must not keep its run open for minutes. */
const SILENCE_MS = 2000;

/** A call that its caller has dropped may never end, and must not hold up every flush for ever. */
const LONGEST_CALL_MS = 600_000;

const SEVERITY = { ok: 0, aborted: 1, error: 2 } as const;

export class Lifetime {
  /** Resolves once the run's end has been written. It never rejects. */
  readonly ended: Promise<void>;
  /** Set if the run's latest call was a model's stream that failed, which a framework may swallow. */
  modelFailure: { readonly error: unknown } | undefined;
  readonly #progress: Progress;
  readonly #close: (ending: RunEnding) => Promise<void>;
  readonly #calls = new Set<{ lastContentAt: number }>();
  #markEnded = (): void => {};
  #onLastCallEnd = (): void => {};
  #ending = OK;
  #closing: Promise<void> | undefined;
  readonly #holds = { result: 0, background: 0 };
  #waitsForCalls = false;
  #timer: Timer | undefined;

  /** `close` is called once, and is the run's end. */
  constructor(progress: Progress, close: (ending: RunEnding) => Promise<void>) {
    this.#progress = progress;
    this.#close = close;
    this.ended = new Promise((resolve) => {
      this.#markEnded = resolve;
    });
  }

  get hasEnded(): boolean {
    return this.#progress.hasEnded;
  }

  /** Whether a call is under way, other than a stream that has fallen silent in its answer. */
  get isBusy(): boolean {
    const silentSince = performance.now() - SILENCE_MS;
    return [...this.#calls].some(({ lastContentAt }) => lastContentAt > silentSince);
  }

  /** Waits for the calls under way. One that outlasts its run has yet to write its span and cost. */
  async afterCalls(): Promise<void> {
    if (this.#calls.size === 0) return;
    let timer: Timer | undefined;
    await new Promise<void>((resolve) => {
      this.#onLastCallEnd = resolve;
      timer = startTimer(resolve, LONGEST_CALL_MS);
      timer.unref?.();
    });
    clearTimeout(timer);
  }

  /**
   * Keeps the run open, for its result or for work that nobody waits for. The gravest of the holders'
   * endings becomes the run's.
   */
  hold(purpose: 'result' | 'background' = 'result'): Release {
    // A reader that leaves does not stop the call that fed it, whose span and cost are yet to come.
    this.#waitsForCalls ||= this.#isHeld;
    this.#holds[purpose]++;
    clearTimeout(this.#timer);
    return (ending) => {
      this.#holds[purpose]--;
      return this.#release(ending);
    };
  }

  beginCall(): OpenCall {
    const call = { lastContentAt: Number.POSITIVE_INFINITY };
    this.#calls.add(call);
    this.modelFailure = undefined;
    return {
      onContent() {
        call.lastContentAt = performance.now();
      },
      end: (ending) => {
        this.#calls.delete(call);
        if (ending) this.modelFailure = 'error' in ending ? ending : undefined;
        if (this.#calls.size === 0) this.#onLastCallEnd();
      },
    };
  }

  get #isHeld(): boolean {
    return this.#holds.result + this.#holds.background > 0;
  }

  async #release(ending = this.#endingByModel()): Promise<void> {
    if (SEVERITY[ending.status] > SEVERITY[this.#ending.status]) this.#ending = ending;
    const { endedBy } = this.#progress;
    if (endedBy) {
      // It can make no more calls, and whoever hears of its pause must find that stored.
      if (this.#holds.result === 0) await this.#end();
      throw endedBy;
    }
    if (this.#isHeld || this.hasEnded) return;
    const mayGoOn = this.isBusy || this.#ending.status === 'aborted';
    if (this.#waitsForCalls && mayGoOn) this.#endWhenIdle(false);
    else await this.#end();
  }

  #endingByModel(): RunEnding {
    const ending = this.modelFailure && !this.#isHeld ? endingFor(this.modelFailure.error) : OK;
    return ending.status === 'error' ? ending : OK;
  }

  #endWhenIdle(wasIdle: boolean): void {
    this.#timer = startTimer(() => {
      const isIdle = !this.isBusy;
      // Nobody is left to hear of a failure, which `close` has reported.
      if (isIdle && wasIdle) this.#end().catch(() => {});
      else this.#endWhenIdle(isIdle);
    }, BETWEEN_CALLS_MS);
  }

  #end(): Promise<void> {
    const { endedBy } = this.#progress;
    this.#progress.hasEnded = true;
    this.#closing ??= this.#close(
      endedBy ? { status: 'error', error: endedBy } : this.#ending,
    ).finally(this.#markEnded);
    return this.#closing;
  }
}
