// Matches the calls of a resumed run to those in its journal, and tells a new call from a changed one.

import { startStoreTimer } from '@agentrig/internal/store-timeout';
import { Comparison, Fingerprints } from '../compare/differences.js';
import { FinishingOrder } from '../finishing-order.js';
import { type Change, describeChange } from './describe-change.js';
import type { CallDescription } from './entries.js';
import { isExpected, type PastCall } from './history.js';
import { callsBefore, isSameTask, isSkippedBy } from './skipped-calls.js';

/** What a resumed run's calls are matched under. It is shared by all scopes of the run. */
export interface Matching {
  readonly onChange: 'fail' | 'continue';
  /** Whether the callback may have gone on from a checkpoint, and so left out the calls before it. */
  maySkip: boolean;
  /** The checkpointed threads that the run has made calls in. */
  readonly threads: Set<string>;
}

/** What the journal makes of a call. With none of these, it is new. */
interface Match {
  readonly past?: PastCall;
  /** Only its order has matched it to `past`. */
  readonly hasChanged?: boolean;
  /** It cannot be matched, and the run must stop. */
  readonly change?: Change;
}

interface Unmatched {
  readonly call: CallDescription;
  resolve(match: Match): void;
}

/** How long the calls that are still expected may take to be made, beyond what they took before. */
const SLACK_MS = 500;
const MAX_PATIENCE_MS = 30_000;
/** Under `onChange: 'continue'`, how long changed calls gather before one takes the next reply. */
const GATHERING_MS = 5;

const NO_KEYS: ReadonlySet<string> = /* @__PURE__ */ new Set();

export function exactComparison(): Comparison {
  return new Comparison({ ignoredKeys: NO_KEYS, maskMatchesAnything: false });
}

/**
 * The calls that earlier attempts made in one scope, and that this attempt has yet to make.
 *
 * A call that is not among them may have changed, or it may belong to a parallel branch that had not
 * come so far. So it waits: it is new once all the expected calls have been made, and it has changed
 * if they stop coming.
 */
export class PastCalls {
  readonly order: FinishingOrder<PastCall>;
  readonly #matching: Matching;
  readonly #calls: readonly PastCall[];
  readonly #left: Set<PastCall>;
  readonly #byFingerprint = new Map<number, Set<PastCall>>();
  readonly #fingerprints = new Fingerprints(NO_KEYS);
  readonly #comparison = exactComparison();
  readonly #reached = new Set<string | undefined>();
  readonly #unmatched = new Set<Unmatched>();
  #stopTimer: (() => void) | undefined;

  constructor(calls: readonly PastCall[], matching: Matching) {
    this.#matching = matching;
    this.#calls = calls;
    this.#left = new Set(calls);
    for (const call of calls) this.#similarTo(call.description).add(call);
    const served = calls.filter(({ outcome, description }) => outcome && !description.isStream);
    this.order = new FinishingOrder(served, ({ endedAt }) => endedAt);
  }

  /** Equal calls are matched in the order in which they come here. */
  match(call: CallDescription): Match | Promise<Match> {
    if (this.#left.size === 0) return {};
    this.#noteCheckpointOf(call);
    const past = this.#findEqual(call);
    if (past) return this.#take(past, call);
    if (call.isOptional || this.#expectedBy(call).length === 0) return {};
    return new Promise((resolve) => {
      this.#unmatched.add({ call, resolve });
      this.#review();
    });
  }

  /** Lets the calls that wait here go, since the run has stopped. */
  abandon(): void {
    this.#stopTimer?.();
    for (const unmatched of this.#unmatched) this.#settle(unmatched, {});
  }

  #noteCheckpointOf(call: CallDescription): void {
    if (this.#reached.has(call.place?.checkpoint)) return;
    this.#reached.add(call.place?.checkpoint);
    for (const skipped of callsBefore(call, this.#calls)) this.#remove(skipped);
  }

  #findEqual(call: CallDescription): PastCall | undefined {
    const equal = [...this.#similarTo(call)].filter(
      ({ description }) =>
        isSameTarget(description, call) &&
        isSameTask(description, call, this.#reached) &&
        this.#comparison.isSame(description.input, call.input),
    );
    const sameId = equal.filter(({ description }) => description.id === call.id);
    const candidates = sameId.length > 0 ? sameId : equal;
    return candidates.find(({ wasInterrupted }) => !wasInterrupted) ?? candidates[0];
  }

  #take(past: PastCall, call: CallDescription): Match {
    this.#remove(past);
    if (call.place && past.description.place) this.#matching.maySkip = true;
    if (this.#unmatched.size > 0) this.#review();
    return { past };
  }

  #remove(past: PastCall): void {
    if (this.#left.delete(past)) this.#similarTo(past.description).delete(past);
  }

  #expectedBy(call: CallDescription): PastCall[] {
    const { maySkip, threads } = this.#matching;
    return [...this.#left].filter(
      (past) => isExpected(past) && !(maySkip && isSkippedBy(call, past.description, threads)),
    );
  }

  /** Lets new calls go, and starts the wait afresh for the others. */
  #review(): void {
    this.#stopTimer?.();
    for (const unmatched of this.#unmatched) {
      if (this.#expectedBy(unmatched.call).length === 0) this.#settle(unmatched, {});
    }
    const [first] = this.#unmatched;
    if (!first) return;
    const expected = this.#expectedBy(first.call);
    const successor = this.#goOnWith(first.call, expected);
    const patienceMs = SLACK_MS + Math.min(expected[0]?.afterMs ?? 0, MAX_PATIENCE_MS);
    // This timer does not count the time in which the process was too busy to make a call.
    this.#stopTimer = startStoreTimer(successor ? GATHERING_MS : patienceMs, () => {
      this.#unmatched.delete(first);
      if (!successor)
        first.resolve({ change: describeChange(first.call, expected, this.#comparison) });
      else if (successor === 'new') first.resolve({});
      else first.resolve({ ...this.#take(successor, first.call), hasChanged: true });
      this.#review();
    });
  }

  /** What `onChange: 'continue'` makes of a changed call, if there is only one reading. */
  #goOnWith(call: CallDescription, expected: readonly PastCall[]): PastCall | 'new' | undefined {
    if (this.#matching.onChange !== 'continue') return undefined;
    const ofKind = expected.filter(({ description }) => description.kind === call.kind);
    if (call.replyKind !== undefined) {
      const [next, second] = ofKind.filter(({ description }) => description.replyKind);
      if (!next) return 'new';
      const { replyKind, isStream } = next.description;
      const isAlone = this.#unmatched.size === 1 && (!second || second.madeAt > next.endedAt);
      return isAlone && replyKind === call.replyKind && !isStream === !call.isStream
        ? next
        : undefined;
    }
    // Some providers number the calls of each reply from the start, so an id may come more than once.
    const [sameId, again] = ofKind.filter(
      ({ description }) => call.id && description.id === call.id,
    );
    if (sameId) {
      const isOnlyOne = !again || again.madeAt > sameId.endedAt;
      return isOnlyOne && sameId.description.name === call.name ? sameId : undefined;
    }
    return ofKind.some(({ description }) => description.name === call.name) ? undefined : 'new';
  }

  #settle(unmatched: Unmatched, match: Match): void {
    this.#unmatched.delete(unmatched);
    unmatched.resolve(match);
  }

  #similarTo({ input }: CallDescription): Set<PastCall> {
    const key = this.#fingerprints.of(input);
    const similar = this.#byFingerprint.get(key) ?? new Set();
    this.#byFingerprint.set(key, similar);
    return similar;
  }
}

function isSameTarget(a: CallDescription, b: CallDescription): boolean {
  return (
    a.kind === b.kind && a.name === b.name && !a.isStream === !b.isStream && a.tenant === b.tenant
  );
}
