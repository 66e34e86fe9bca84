import type { InContext } from '@agentrig/internal/capture-context';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import { readProperty } from '@agentrig/internal/unknown-values';
import { endingFor, type Lifetime, OK, type Release, type RunEnding } from './lifetime.js';

const CHECK_EVERY_MS = 1000;

/** A slow host or client can hold a stream back for a while. One that was dropped looks the same. */
const IDLE_CHECKS = { patient: 60, hurried: 3 } as const;

/** Holds a run open for a stream that it has returned, for as long as anyone reads that. */
export class StreamWatch {
  /** Runs the stream's own code as a part of the run, wherever its reader is. */
  readonly inRun: InContext;
  readonly #lifetime: Lifetime;
  readonly #release: Release;
  readonly #isHurried: () => boolean;
  /** What a chunk has said of the stream's end, which may then look normal. */
  #reported: RunEnding | undefined;
  #ended: Promise<void> | undefined;
  #hasChunks = false;
  #wasRead = false;
  #waitingReads = 0;
  #idleChecks = 0;
  #timer: Timer | undefined;

  /** While `isHurried`, a stream that nobody has begun to read is given up sooner. */
  constructor(lifetime: Lifetime, inRun: InContext, isHurried: () => boolean) {
    this.inRun = inRun;
    this.#isHurried = isHurried;
    this.#lifetime = lifetime;
    this.#release = lifetime.hold();
    this.#checkLater();
    watchUntilExit(this);
  }

  /** A model's failure that has left the stream empty, although it may end normally. */
  get swallowedFailure(): Lifetime['modelFailure'] {
    return this.#hasChunks ? undefined : this.#lifetime.modelFailure;
  }

  /** The reader waits for a chunk, however long that takes. */
  beginRead(): void {
    this.#wasRead = true;
    this.#waitingReads++;
  }

  endRead(): void {
    this.#waitingReads--;
    this.#idleChecks = 0;
  }

  /** Takes one step of the stream. Its reader learns of the end only after the run has ended. */
  read<Step extends { readonly done?: boolean | undefined; readonly value?: unknown }>(
    next: () => Step | PromiseLike<Step>,
  ): Promise<Step> {
    this.beginRead();
    return this.inRun(async () => {
      let step: Step;
      try {
        step = await next();
      } catch (error) {
        await this.end(endingFor(error));
        throw error;
      } finally {
        this.endRead();
      }
      if (step.done) await this.end(OK);
      else this.see(step.value);
      return step;
    });
  }

  /** The AI SDK reports a failure or an abort in a part, and then ends its stream normally. */
  see(chunk: unknown): void {
    this.#hasChunks = true;
    const type = readProperty(chunk, 'type');
    if (type === 'abort') this.#reported ??= { status: 'aborted', error: undefined };
    if (type !== 'error') return;
    const text = readProperty(chunk, 'errorText');
    const error =
      typeof text === 'string'
        ? (this.#lifetime.modelFailure?.error ?? new Error('The stream has an error part.'))
        : readProperty(chunk, 'error');
    if (error !== undefined) this.#reported ??= endingFor(error);
  }

  /** Rejects if the reader must not take the stream for whole. Only the first call counts. */
  end(ending: RunEnding): Promise<void> {
    this.#ended ??= this.#end(ending);
    return this.#ended;
  }

  /** As `end`, where there is no reader to tell. */
  endQuietly(ending: RunEnding): Promise<void> {
    return this.end(ending).catch(() => {});
  }

  cancel(reason?: unknown): Promise<void> {
    return this.endQuietly({ status: 'aborted', error: reason });
  }

  /** The stream is left as it is, so it can still be read, although no longer within the run. */
  abandon(): void {
    void this.cancel(new Error('Nobody read the stream that the run returned to its end.'));
  }

  #end(ending: RunEnding): Promise<void> {
    clearTimeout(this.#timer);
    stopWatching(this);
    if (ending.status === 'error') return this.#release(ending);
    const swallowed = this.swallowedFailure;
    return this.#release(this.#reported ?? (swallowed ? endingFor(swallowed.error) : ending));
  }

  #checkLater(): void {
    this.#timer = startTimer(() => {
      const isIdle = this.#waitingReads === 0 && !this.#lifetime.isBusy;
      this.#idleChecks = isIdle ? this.#idleChecks + 1 : 0;
      const limit = IDLE_CHECKS[!this.#wasRead && this.#isHurried() ? 'hurried' : 'patient'];
      if (this.#idleChecks < limit) this.#checkLater();
      else this.abandon();
    }, CHECK_EVERY_MS);
    this.#timer.unref?.();
  }
}

// A stream must not keep its process alive, and a process with nothing left to do will not read it.
const watches = /* @__PURE__ */ new Set<StreamWatch>();

function abandonAll(): void {
  for (const watch of watches) watch.abandon();
}

function watchUntilExit(watch: StreamWatch): void {
  if (watches.size === 0) globalThis.process?.on?.('beforeExit', abandonAll);
  watches.add(watch);
}

function stopWatching(watch: StreamWatch): void {
  watches.delete(watch);
  if (watches.size === 0) globalThis.process?.off?.('beforeExit', abandonAll);
}
