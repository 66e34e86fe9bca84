import { type Comparable, isSameTarget } from './describe-divergence.js';
import { differences, fingerprint, type Leniency } from './differences.js';
import type { RecordedCall } from './recording.js';

export interface PendingCall extends Comparable {
  readonly recorded: RecordedCall;
}

/** The recorded calls that a replay has yet to make, indexed so that their order costs nothing. */
export class PendingCalls {
  readonly #all: Set<PendingCall>;
  readonly #byFingerprint = new Map<number, Set<PendingCall>>();
  readonly #ignoredKeys: ReadonlySet<string>;

  constructor(calls: readonly PendingCall[], ignoredKeys: ReadonlySet<string>) {
    this.#all = new Set(calls);
    this.#ignoredKeys = ignoredKeys;
    for (const call of calls) this.#similarTo(call).add(call);
  }

  /** In the order recorded. */
  list(): PendingCall[] {
    return [...this.#all];
  }

  /** Removes and returns the first call that matches, or its lookalike that has this hint. */
  take(wanted: Comparable, leniency: Leniency, hintOf: () => number): PendingCall | undefined {
    const similar = this.#similarTo(wanted);
    const strict = { ...leniency, maskMatchesAnything: false };
    let [match] = matches(similar, wanted, strict);
    if (match?.recorded.secretHint !== undefined) {
      const hint = hintOf();
      const lookalikes = [...matches(similar, wanted, strict)];
      match = lookalikes.find(({ recorded }) => recorded.secretHint === hint) ?? match;
    }
    if (!match && leniency.maskMatchesAnything) [match] = matches(this.#all, wanted, leniency);
    if (!match) return undefined;
    this.#all.delete(match);
    if (!similar.delete(match)) this.#similarTo(match).delete(match);
    return match;
  }

  #similarTo({ input }: Comparable): Set<PendingCall> {
    const key = fingerprint(input, this.#ignoredKeys);
    const similar = this.#byFingerprint.get(key) ?? new Set();
    this.#byFingerprint.set(key, similar);
    return similar;
  }
}

function* matches(
  calls: Iterable<PendingCall>,
  wanted: Comparable,
  leniency: Leniency,
): Generator<PendingCall, void> {
  for (const call of calls) {
    if (!isSameTarget(call, wanted)) continue;
    if (differences(call.input, wanted.input, leniency).next().done) yield call;
  }
}
