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

const MAX_CANDIDATES = 50;
const WORD = /\p{Script=Han}|[\p{L}\p{N}]+/gu;

/** Whether an attempt gave no reply, so that the run retried, fell back or failed. */
export function hasFailed({ outcome }: RecordedCall): boolean {
  return outcome !== 'ok' && outcome !== 'left';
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
   * no order, so there it is the one with the most similar input.
   */
  choose(
    wanted: Comparable,
    pending: readonly PendingCall[],
    asker: Asker | undefined,
  ): PendingCall | undefined {
    const canServe = (call: PendingCall): boolean =>
      call.isStream === wanted.isStream &&
      // A failure belongs to the model that had it.
      (hasFailed(call.recorded) ? call.name === wanted.name : canRead(asker, wanted, call));
    const next = pending.find(canServe);
    if (!next) {
      const hasReply = pending.some(({ recorded }) => !hasFailed(recorded));
      return hasReply ? undefined : pending.find(({ isStream }) => isStream === wanted.isStream);
    }
    if (!this.isParallel(next.recorded)) return next;
    const candidates = pending.slice(0, MAX_CANDIDATES).filter(canServe);
    const distances = candidates.map((call) => this.#distance(call, wanted));
    return candidates[distances.indexOf(Math.min(...distances))] ?? next;
  }

  /** How many words only one of the two has. Unlike a comparison, this survives an inserted message. */
  #distance(one: Comparable, other: Comparable): number {
    const [words, others] = [this.#wordsOf(one), this.#wordsOf(other)];
    let shared = 0;
    for (const word of words) if (others.has(word)) shared++;
    return words.size + others.size - 2 * shared;
  }

  #wordsOf(call: Comparable): ReadonlySet<string> {
    const words = this.#words.get(call) ?? new Set(JSON.stringify(call.input).match(WORD));
    this.#words.set(call, words);
    return words;
  }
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
