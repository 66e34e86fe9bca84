import type { TraceRecord } from '../format.js';
import { elapsedMs } from '../report/span-tree.js';

/** Places a run's records on one axis, and leaves out the times at which nothing of it ran. */
export class TimeAxis {
  /** The time that the start of the axis would have, had there been no gaps. */
  #origin: number | undefined;
  #end: number | undefined;

  /** How long nothing had run before `time`. */
  idleBefore(time: number): number {
    return this.#end !== undefined && Number.isFinite(time) ? Math.max(0, time - this.#end) : 0;
  }

  /** Leaves out the idle time before `time`, and gives the place of the cut. */
  skipTo(time: number): number {
    const cut = this.#length;
    if (this.#origin === undefined) return cut;
    const idleMs = this.idleBefore(time);
    this.#origin += idleMs;
    this.#end = this.#origin + cut;
    return cut;
  }

  /** Where a record starts. One without a time goes after all that came before it. */
  place(record: TraceRecord): number {
    const time = Date.parse(record.ts);
    if (Number.isNaN(time)) return this.#length;
    this.#origin ??= time;
    this.#end = Math.max(this.#end ?? time, time + elapsedMs(record));
    return Math.max(0, Math.round(time - this.#origin));
  }

  get #length(): number {
    return Math.round((this.#end ?? 0) - (this.#origin ?? 0));
  }
}
