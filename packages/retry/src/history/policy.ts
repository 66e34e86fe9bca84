// When a history is repaired or shrunk inside a framework. The adapters carry it out.

import { causesOf } from '@agentrig/internal/causes';
import { emit } from '@agentrig/internal/emit';
import type { HistoryRepair, HistoryShrink } from '@agentrig/internal/history-policy';
import { withAnySignal } from '@agentrig/internal/signals';
import { readProperty } from '@agentrig/internal/unknown-values';
import { type ClassifyOptions, classifyError, FINAL_RULE } from '../classify/classify-error.js';
import {
  checkOptions,
  FALLBACK_CHECKS,
  type RecoveryOptions,
  type RetryPolicy,
} from '../options.js';
import { offerShrink } from '../plan.js';
import { progressBefore } from '../resends.js';

/**
 * Options of `historyMiddleware` and `historyChatModel`.
 *
 * When a provider rejects a history, these repair it and send it again, within what is left of
 * `deadlineMs` and `maxAttempts`. The rejected request does not count as an attempt, and the
 * wrapped model remembers the repair for later calls.
 */
export interface HistoryOptions extends Pick<RecoveryOptions, 'rules' | 'onEvent'> {}

/** What the rig decides besides. */
interface RepairSettings {
  readonly fallbackOnOverflow?: boolean | undefined;
  /** As in `HistoryRepair`. Default: all calls share what is learned. */
  readonly scope?: HistoryRepair['scope'];
}

/** Decides which of a provider's rejections are repaired, and reports each repair. */
export function historyRepair(
  options: HistoryOptions,
  { fallbackOnOverflow = false, scope = () => options }: RepairSettings = {},
): HistoryRepair {
  checkOptions(options, { rules: FALLBACK_CHECKS.rules, onEvent: FALLBACK_CHECKS.onEvent });
  return {
    scope,
    rejectionIn(error, hasBackup) {
      // A model with a larger window gets the whole history, so only the last one cuts results.
      const movesOn =
        fallbackOnOverflow &&
        hasBackup &&
        classifyError(error, options).kind === 'context_overflow';
      return movesOn ? undefined : rejectionIn(error, options);
    },
    report: (repairs, model) =>
      emit(options.onEvent, { type: 'retry.history_repaired', model, repairs }),
  };
}

/** A stream's error has no status, and a gateway may put its own on what the provider rejected. */
export function rejectionIn(
  error: unknown,
  options?: ClassifyOptions,
): ReturnType<HistoryRepair['rejectionIn']> {
  // A budget refuses such a prompt before the provider can.
  if (causesOf(error).some((cause) => readProperty(cause, 'exceedsContextWindow')))
    return 'overflow';
  const { kind, rule } = classifyError(error, options);
  if (rule === FINAL_RULE) return undefined;
  if (kind === 'context_overflow') return 'overflow';
  return kind === 'invalid_request' || kind === 'unknown' ? 'invalid' : undefined;
}

/** Runs `onContextOverflow`, if there is one, with the messages that a framework's call sends. */
export function historyShrink(policy: RetryPolicy): HistoryShrink | undefined {
  const { onContextOverflow, onEvent, deadlineMs = Infinity } = policy;
  if (!onContextOverflow) return undefined;
  return async (error, { messages, attempt, signal: callSignal }) => {
    if (rejectionIn(error, policy) !== 'overflow') return undefined;
    let shrunk = messages;
    const hook: typeof onContextOverflow = async (_, context) => {
      let copy: typeof messages | undefined;
      const returned = await onContextOverflow(error, {
        ...context,
        get messages() {
          copy ??= [...messages];
          return copy;
        },
      });
      // A hook that ignores them trims a list of its own, and may return what `splice` took out.
      if (copy) shrunk = Array.isArray(returned) ? returned : copy;
      return returned;
    };
    const isShrunk = await withAnySignal(policy.signal, callSignal, (signal) =>
      offerShrink(
        { onContextOverflow: hook, onEvent, signal },
        error,
        attempt,
        progressBefore(error)?.deadlineAt ?? performance.now() + deadlineMs,
      ),
    );
    return isShrunk ? shrunk : undefined;
  };
}

/** The options for what runs inside `historyShrink`, which could only send the same prompt again. */
export function withoutShrink<Options extends RecoveryOptions>(options: Options): Options {
  // Anything else is left for the check of the options to refuse.
  const hasHook = typeof options?.onContextOverflow === 'function';
  return hasHook ? { ...options, onContextOverflow: undefined } : options;
}
