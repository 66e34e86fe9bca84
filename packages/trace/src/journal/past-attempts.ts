import { groupBy } from '../group-by.js';
import type { CallDescription, Entry } from './entries.js';
import { type PastCall, readHistory } from './history.js';
import { type Matching, PastCalls } from './past-calls.js';

/** What a run's earlier attempts called, as the present one is matched against it. */
export class PastAttempts {
  /** The highest number that a call has had. */
  readonly lastCall: number;
  /** The attempts after this one have all crashed, and only the first of them finished a call. */
  readonly lastSoundAttempt: number;
  readonly #byParent: ReadonlyMap<number | undefined, readonly PastCall[]>;
  readonly #matching: Matching;
  readonly #matchers: PastCalls[] = [];

  constructor(entries: readonly Entry[], onChange: Matching['onChange']) {
    const { calls, lastSoundAttempt } = readHistory(entries);
    const threads = new Set(calls.flatMap(({ description }) => description.place?.thread ?? []));
    this.lastCall = calls.reduce((last, { number }) => Math.max(last, number), 0);
    this.lastSoundAttempt = lastSoundAttempt;
    this.#byParent = groupBy(calls, ({ parent }) => parent);
    this.#matching = { onChange, maySkip: false, threads };
  }

  /** Whether the callback may have gone on from a checkpoint. */
  get maySkip(): boolean {
    return this.#matching.maySkip;
  }

  /** Says that the callback may go on from a checkpoint, and so leave out the calls before it. */
  allowSkipping(): void {
    this.#matching.maySkip = true;
  }

  /** What they called inside this call or, without one, in the run itself. */
  callsIn(parent: number | undefined): PastCalls | undefined {
    const calls = this.#byParent.get(parent);
    const matcher = calls && new PastCalls(calls, this.#matching);
    if (matcher) this.#matchers.push(matcher);
    return matcher;
  }

  /** Hears of a call that the present attempt writes. */
  noteCall({ place }: CallDescription): void {
    if (place) this.#matching.threads.add(place.thread);
  }

  /** Lets go of the calls that wait for a match, since the run has stopped. */
  abandon(): void {
    for (const matcher of this.#matchers) matcher.abandon();
  }
}
