// Chooses the recorded reply for a model call whose input matches none.

import { defineMark } from '@agentrig/internal/mark';
import type { ModelCall, ModelStream } from '@agentrig/internal/model-layer';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { Stored } from '../encoding/stored.js';
import type { Comparable } from './describe-divergence.js';
import type { PendingCall } from './pending-calls.js';
import type { RecordedCall } from './recording.js';

/** A model call as its adapter describes it. */
export type Asker = ModelCall<unknown> | ModelStream<unknown>;

/** On a tape's call that a layer makes: the model call that it stands for. */
export const ASKER = /* @__PURE__ */ defineMark<Asker>('trace.asker');

const WORD = /\p{Script=Han}|[\p{L}\p{N}]+/gu;

/** Whether an attempt gave no reply, so that the run retried, fell back or failed. */
export function hasFailed({ outcome }: RecordedCall): boolean {
  return outcome !== 'ok' && outcome !== 'left';
}

/** How many words a recorded call and a new one both have, and how many only one of them has. */
interface Likeness {
  readonly call: PendingCall;
  readonly shared: number;
  readonly unshared: number;
}

export class ReplyOrder {
  /** The calls that were under way at the same time as another. */
  readonly #parallel = new Set<RecordedCall>();
  readonly #words = new WeakMap<Comparable, ReadonlySet<string>>();

  /** `calls` are a recording's model calls, in the order in which they began. */
  constructor(calls: readonly RecordedCall[]) {
    let longest: RecordedCall | undefined;
    for (const call of calls) {
      if (longest && (call.startSeq ?? endOf(longest)) < endOf(longest))
        this.#parallel.add(longest).add(call);
      if (!longest || endOf(call) > endOf(longest)) longest = call;
    }
  }

  isParallel(call: RecordedCall): boolean {
    return this.#parallel.has(call);
  }

  /**
   * The next of the `pending` model calls that `wanted` can be answered with. Parallel branches have
   * no order, so there it is the one with the most similar input or, if that is not clear, all that
   * it may be, in their order.
   */
  choose(
    wanted: Comparable,
    pending: readonly PendingCall[],
    asker: Asker | undefined,
  ): PendingCall[] {
    const canServe = (call: PendingCall): boolean =>
      call.isStream === wanted.isStream &&
      // A failure belongs to the model that had it.
      (hasFailed(call.recorded) ? call.name === wanted.name : canRead(asker, wanted, call));
    const next = pending.find(canServe);
    if (!next) {
      const hasReply = pending.some(({ recorded }) => !hasFailed(recorded));
      return hasReply
        ? []
        : pending.filter(({ isStream }) => isStream === wanted.isStream).slice(0, 1);
    }
    if (!this.isParallel(next.recorded)) return [next];
    const candidates = pending.filter(canServe).map((call) => this.#likeness(call, wanted));
    const nearest = candidates.reduce((best, one) => (one.unshared < best.unshared ? one : best));
    // A short prompt is near to anything, so it must also share more words than the calls beside it.
    return candidates
      .filter(({ call }) => call === next || call === nearest.call || overlap(call, nearest.call))
      .filter(({ shared }) => shared >= nearest.shared)
      .map(({ call }) => call);
  }

  /** Unlike a comparison, counting words survives an inserted message. */
  #likeness(call: PendingCall, other: Comparable): Likeness {
    const [words, others] = [this.#wordsOf(call), this.#wordsOf(other)];
    let shared = 0;
    for (const word of words) if (others.has(word)) shared++;
    return { call, shared, unshared: words.size + others.size - 2 * shared };
  }

  #wordsOf(call: Comparable): ReadonlySet<string> {
    const words =
      this.#words.get(call) ?? new Set(JSON.stringify([call.name, call.input]).match(WORD));
    this.#words.set(call, words);
    return words;
  }
}

function overlap({ recorded: one }: PendingCall, { recorded: other }: PendingCall): boolean {
  return Math.max(one.startSeq ?? 0, other.startSeq ?? 0) < Math.min(endOf(one), endOf(other));
}

function endOf({ endSeq = 0 }: RecordedCall): number {
  return endSeq;
}

/** A recording does not name a reply's format, so the adapter's own readers are tried on it. */
function canRead(asker: Asker | undefined, wanted: Comparable, call: PendingCall): boolean {
  if (!asker) return true;
  if (call.name === wanted.name && keysOf(call.input) === keysOf(wanted.input)) return true;
  const { value, chunks = [value] } = call.recorded;
  try {
    const parts = chunks.map((chunk) => (asker.codec ? asker.codec.decode(chunk) : chunk));
    const hasContent = parts.some((part) => {
      const { text, reasoning, toolInput, hasCall, hasOther } = asker.contentOf?.(part) ?? {};
      return Boolean(text || reasoning || toolInput || hasCall || hasOther);
    });
    if (hasContent) return true;
    const outcome = 'isContent' in asker ? asker.outcomeOf(parts) : asker.outcomeOf(parts[0]);
    return outcome.finishReason !== undefined;
  } catch {
    return false;
  }
}

function keysOf(input: Stored): string {
  return isRecord(input) ? Object.keys(input).sort().join() : '';
}
