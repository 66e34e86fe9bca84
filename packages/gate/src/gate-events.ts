import { defineMark, type Mark } from '@agentrig/internal/mark';
import type { ToolFailureReason } from '@agentrig/tools';

interface AboutCall {
  /** The tool that was called. */
  readonly toolName: string;
  /** The call's conversation or run, if it named one. */
  readonly scope?: string | undefined;
  /** The call's tenant, if it named one. */
  readonly tenant?: string | undefined;
}

/** Why a gated call failed. */
export type GateFailureReason = ToolFailureReason;

/** What `onGateSuccess` receives. */
export interface GateSuccessEvent extends AboutCall {
  /** The arguments after the schema parsed them. */
  readonly args: unknown;
  /** What the tool returned. */
  readonly data: unknown;
  /** Set when the tool did not run again, and `data` is an earlier call's. */
  readonly repeated?: true | undefined;
}

/** What `onGateFailure` receives. */
export interface GateFailureEvent extends AboutCall {
  /** The arguments as the model sent them. */
  readonly args: unknown;
  /** The text before `maskError`. */
  readonly error: string;
  /** Why the call failed. */
  readonly reason: GateFailureReason;
  /** The breaker's count for this tool and scope. 0 where the breaker was not asked. */
  readonly consecutiveFailures: number;
  /** What was thrown, if anything was. Not enumerable. */
  readonly cause?: unknown;
}

/**
 * - `'unfinished'`: this call started its tool, which failed, timed out or was aborted.
 * - `'earlier_call'`: an earlier call with the same `once` key has no known outcome.
 * - `'no_key'`: a durable run crashed while the tool ran, and there is no key to settle.
 */
export type UnknownOutcomeReason = 'unfinished' | 'earlier_call' | 'no_key';

export type GateEventDetail =
  | { readonly type: 'gate.succeeded' | 'gate.repeated' | 'gate.circuit_closed' }
  | { readonly type: 'gate.refused' | 'gate.failed'; readonly reason: GateFailureReason }
  | { readonly type: 'gate.circuit_opened'; readonly consecutiveFailures: number }
  | { readonly type: 'gate.arguments_repaired'; readonly repairs: readonly string[] }
  | { readonly type: 'gate.outcome_unknown'; readonly reason: UnknownOutcomeReason }
  | { readonly type: 'gate.late_result'; readonly happened: boolean }
  | { readonly type: 'gate.reconciled'; readonly happened: boolean }
  | {
      readonly type: 'gate.not_reconciled';
      readonly reason: 'cannot_tell' | 'threw' | 'timeout' | 'invalid_answer';
    }
  | { readonly type: 'gate.approval_unavailable' }
  | { readonly type: 'gate.keys_not_kept'; readonly reason: 'in_memory' | 'not_supported' }
  | { readonly type: 'gate.store_failed'; readonly error: string };

/**
 * What `onEvent` receives. It holds no arguments, keys or results, so it is safe to log.
 *
 * - `gate.succeeded`: the tool ran and returned.
 * - `gate.repeated`: the call got an earlier `once` call's result.
 * - `gate.refused`, `gate.failed`: the tool did not start, or it started and failed.
 * - `gate.arguments_repaired`: the arguments were repaired in the ways that `repairs` lists.
 * - `gate.circuit_opened`, `gate.circuit_closed`: the breaker blocked or unblocked the tool.
 * - `gate.outcome_unknown`: the call may or may not have taken effect. The first such call of each
 *   tool also prints a warning.
 * - `gate.late_result`: a `once` call ended after its timeout or abort, which settled its key.
 * - `gate.reconciled`, `gate.not_reconciled`: `reconcile` did or did not settle a key.
 * - `gate.approval_unavailable`: a call needed a person's approval where the run cannot pause.
 * - `gate.keys_not_kept`: the store cannot keep a `once` key for as long as a durable run lasts.
 * - `gate.store_failed`: the store threw, or did not answer in time.
 */
export type GateEvent = AboutCall & { readonly callId?: string | undefined } & GateEventDetail;

/** How a binding sends a gate's listener an event that arises before any call reaches the gate. */
export const SEND_EVENT: Mark<(event: GateEvent) => void> =
  /* @__PURE__ */ defineMark('gate-send-event');
