// What a run's entries add up to: which calls are served, which were in flight, and which are made again.

import type { CallDescription, Entry, Outcome, StartEntry, WaitEntry } from './entries.js';

/** A call of an earlier attempt. */
export interface PastCall {
  readonly number: number;
  readonly parent: number | undefined;
  description: CallDescription;
  /** The attempt that last made it, and how long after its start. */
  attempt: number;
  afterMs: number;
  /** The positions of its entries in the journal. Without an outcome, it never ends. */
  madeAt: number;
  endedAt: number;
  /** What is served. Without one, the call is made again. */
  outcome?: Outcome | undefined;
  /** Set if it may have had its effect. */
  start?: StartEntry | undefined;
  wait?: WaitEntry | undefined;
  /** A framework interrupted it, and may since have made it again as another call. */
  wasInterrupted?: boolean;
  /** It followed a failure that is now tried again, so the run may well take another way. */
  isInDoubt?: boolean;
}

interface History {
  /** In the order of their numbers. */
  readonly calls: readonly PastCall[];
  /** The attempts after this one have all crashed, and only the first of them finished a call. */
  readonly lastSoundAttempt: number;
}

export function readHistory(entries: readonly Entry[]): History {
  const calls = new Map<number, PastCall>();
  let [attempt, attemptAt, lastSoundAttempt] = [0, 0, 0];
  let isFinished = false;

  function callOf({ call }: { readonly call: number }): PastCall {
    const known = calls.get(call);
    if (!known) throw new Error(`call ${call} has no first entry`);
    return known;
  }

  for (const [position, entry] of entries.entries()) {
    switch (entry.type) {
      case 'attempt':
        reopenFailures([...calls.values()], attemptAt, () => true);
        [attempt, attemptAt] = [entry.attempt, position];
        break;
      case 'call': {
        const { call: number, parent, afterMs } = entry;
        const made = { description: entry, attempt, afterMs, madeAt: position, endedAt: NEVER };
        const again = entry.isServed
          ? { description: entry }
          : { ...made, outcome: undefined, isInDoubt: false };
        calls.set(number, { number, parent, ...made, ...calls.get(number), ...again });
        break;
      }
      case 'start':
        callOf(entry).start = entry;
        break;
      case 'withdrawn':
        callOf(entry).start = undefined;
        break;
      case 'wait':
        callOf(entry).wait = entry;
        break;
      case 'end':
        Object.assign(callOf(entry), { outcome: entry, endedAt: position });
        if (entry.failure === 'interrupt') callOf(entry).start = undefined;
        lastSoundAttempt = attempt - 1;
        break;
      case 'close':
        lastSoundAttempt = attempt;
        isFinished = entry.status === 'done';
        if (entry.status !== 'failed') break;
        // A fallback or a second try that failed as well is no way on.
        reopenFailures([...calls.values()], attemptAt, hasLasted);
        for (const call of entry.causes ?? []) reopen(callOf({ call }), [...calls.values()]);
    }
  }
  for (const call of calls.values()) {
    call.wasInterrupted = call.outcome?.failure === 'interrupt' && !call.outcome.isKept;
    if (call.wasInterrupted && !isFinished)
      Object.assign(call, { outcome: undefined, endedAt: NEVER });
  }
  if (!isFinished) reopenFailures([...calls.values()], attemptAt, () => true);
  return { calls: [...calls.values()], lastSoundAttempt };
}

/** Whether the same code must make this call again. It must if that call cost or did something. */
export function isExpected(call: PastCall): boolean {
  const { outcome, start, wait, isInDoubt, description } = call;
  return Boolean(outcome ?? start ?? wait) && !isInDoubt && !description.isOptional;
}

const NEVER = Number.POSITIVE_INFINITY;

/** Reopens each failure since `from` that the run did not go on after, with a call that `counts`. */
function reopenFailures(
  calls: readonly PastCall[],
  from: number,
  counts: (later: PastCall) => boolean,
): void {
  const lastMadeAt = new Map<number | undefined, number>();
  for (const { parent, madeAt } of calls.filter(counts)) {
    lastMadeAt.set(parent, Math.max(madeAt, lastMadeAt.get(parent) ?? 0));
  }
  for (const call of calls) {
    if (call.endedAt > Math.max(from, lastMadeAt.get(call.parent) ?? 0)) reopen(call, calls);
  }
}

/** Whether it succeeded, or may have had an effect that must not be repeated. */
function hasLasted({ outcome, start }: PastCall): boolean {
  return (outcome !== undefined && !outcome.failure) || start?.canRepeat === false;
}

/** Has a failed call made again, unless it is a tool that ran and must not run twice. */
function reopen(call: PastCall, calls: readonly PastCall[]): void {
  const { outcome, start, parent, endedAt } = call;
  if (!outcome?.failure || outcome.failure === 'interrupt') return;
  if (outcome.failure === 'returned' && start?.canRepeat === false) return;
  for (const later of calls) {
    if (later.parent === parent && later.madeAt > endedAt) later.isInDoubt = true;
  }
  call.outcome = undefined;
  call.endedAt = NEVER;
  // A tool that had started counts as in flight, and its policies say whether it may run again.
  if (call.description.kind !== 'tool') call.start = undefined;
}
