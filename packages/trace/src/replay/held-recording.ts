// A recording that waits in memory until it is known to be wanted. Spans and events are written at
// once, and a held line keeps its `seq`, by which readers put it back in its place.

import type { TraceLine } from '../format.js';
import type { FileSink } from '../sinks/file-sink.js';
import { sinksOf, type TraceSink, type TraceTarget } from '../sinks/trace-sink.js';

/** A recording grows only by what is new in each call, so few runs come near this. */
const MAX_HELD_CHARS = 32 * 2 ** 20;

const UNHELD_TYPES = ['event', 'span_start', 'span'];

type Sink = TraceSink & Partial<Pick<FileSink, 'countRotations'>>;

/** Stands between one tracer and its sinks. */
export class HeldRecording {
  /** What the tracer is given in place of the target. */
  readonly sinks: readonly TraceSink[];
  #state: 'holding' | 'kept' | 'dropped' | 'too_large' = 'holding';
  /** As JSON, whose size is known and which keeps none of the run's objects alive. */
  #lines: string[] = [];
  #chars = 0;
  #latestSeq = 0;

  constructor(target: TraceTarget) {
    this.sinks = sinksOf(target).map((sink) => this.#inFrontOf(sink));
  }

  /** Whether it outgrew its limit, and was dropped. */
  get isTooLarge(): boolean {
    return this.#state === 'too_large';
  }

  /**
   * Writes what is held along with the tracer's next line, so that the tracer hears if a sink fails.
   * The rest is then written as it comes.
   */
  keep(): void {
    if (this.#state === 'holding') this.#state = 'kept';
  }

  /** Forgets what is held and whatever comes later, unless it has been kept. */
  drop(): void {
    if (this.#state === 'holding') this.#state = 'dropped';
    this.#lines = [];
  }

  #inFrontOf(sink: Sink): Sink {
    let hasCaughtUp = false;
    return {
      write: (line) => {
        if (this.#state !== 'kept') {
          return UNHELD_TYPES.includes(line.type) ? sink.write(line) : this.#hold(line);
        }
        if (hasCaughtUp) return sink.write(line);
        hasCaughtUp = true;
        // Each write starts at once, and one that throws does not stop those after it.
        const lines: TraceLine[] = [...this.#lines.map((text) => JSON.parse(text)), line];
        return Promise.all(lines.map(async (one) => sink.write(one)));
      },
      runInSpan: sink.runInSpan?.bind(sink),
      close: sink.close?.bind(sink),
      countRotations: () => (this.#state === 'kept' && sink.countRotations?.()) || 0,
    };
  }

  #hold(line: TraceLine): void {
    // Every sink is given the line, and they share one copy.
    if (this.#state !== 'holding' || line.seq === this.#latestSeq) return;
    this.#latestSeq = line.seq;
    const text = JSON.stringify(line);
    this.#chars += text.length;
    this.#lines.push(text);
    if (this.#chars <= MAX_HELD_CHARS) return;
    this.#state = 'too_large';
    this.#lines = [];
  }
}
