import { Comparison, Fingerprints } from '../compare/differences.js';
import { type Comparable, isSameTarget } from './describe-divergence.js';
import type { RecordedCall } from './recording.js';

export interface PendingCall extends Comparable {
  readonly recorded: RecordedCall;
}

/** The recorded calls that a replay has yet to make, indexed so that their order costs nothing. */
export class PendingCalls {
  readonly #all: Set<PendingCall>;
  readonly #byFingerprint = new Map<number, Set<PendingCall>>();
  readonly #fingerprints: Fingerprints;
  readonly #strict: Comparison;
  readonly #lenient: Comparison;
  #hasServedMask = false;

  constructor(calls: readonly PendingCall[], ignoredKeys: ReadonlySet<string>) {
    this.#all = new Set(calls);
    this.#fingerprints = new Fingerprints(ignoredKeys);
    this.#strict = new Comparison({ ignoredKeys, maskMatchesAnything: false });
    this.#lenient = new Comparison({ ignoredKeys, maskMatchesAnything: true });
    for (const call of calls) this.#similarTo(call).add(call);
  }

  /** How calls are compared by now. */
  get comparison(): Comparison {
    return this.#hasServedMask ? this.#lenient : this.#strict;
  }

  /** In the order recorded. */
  list(): PendingCall[] {
    return [...this.#all];
  }

  /** Removes and returns the first call that matches, or its lookalike that has this hint. */
  take(wanted: Comparable, hintOf: () => number): PendingCall | undefined {
    const similar = this.#similarTo(wanted);
    let [match] = matches(similar, wanted, this.#strict);
    if (match?.recorded.secretHint !== undefined) {
      const hint = hintOf();
      const lookalikes = [...matches(similar, wanted, this.#strict)];
      match = lookalikes.find(({ recorded }) => recorded.secretHint === hint) ?? match;
    }
    if (!match && this.#hasServedMask) [match] = matches(this.#all, wanted, this.#lenient);
    if (match) this.remove(match);
    return match;
  }

  remove(call: PendingCall): void {
    this.#all.delete(call);
    this.#similarTo(call).delete(call);
    this.#hasServedMask ||= call.recorded.redacted.length > 0;
  }

  #similarTo({ input }: Comparable): Set<PendingCall> {
    const key = this.#fingerprints.of(input);
    const similar = this.#byFingerprint.get(key) ?? new Set();
    this.#byFingerprint.set(key, similar);
    return similar;
  }
}

function* matches(
  calls: Iterable<PendingCall>,
  wanted: Comparable,
  comparison: Comparison,
): Generator<PendingCall, void> {
  for (const call of calls) {
    if (isSameTarget(call, wanted) && comparison.isSame(call.input, wanted.input)) yield call;
  }
}
