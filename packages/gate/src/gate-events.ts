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
  | {
      /**
       * - `gate.succeeded`: the tool ran and returned.
       * - `gate.repeated`: the call got an earlier `once` call's result.
       * - `gate.circuit_closed`: the breaker unblocked the tool.
       */
      readonly type: 'gate.succeeded' | 'gate.repeated' | 'gate.circuit_closed';
    }
  | {
      /**
       * - `gate.refused`: the tool did not start.
       * - `gate.failed`: the tool started and failed.
       */
      readonly type: 'gate.refused' | 'gate.failed';
      /** The `reason` of the call's result. */
      readonly reason: GateFailureReason;
    }
  | {
      /** The breaker blocked the tool. */
      readonly type: 'gate.circuit_opened';
      /** How many failures in a row the circuit has counted. */
      readonly consecutiveFailures: number;
    }
  | {
      /** The syntax of the call's arguments was repaired. */
      readonly type: 'gate.arguments_repaired';
      /** The kinds of repair that were needed, such as `trailing_comma`. */
      readonly repairs: readonly string[];
    }
  | {
      /**
       * The call may or may not have taken effect. The first such call of each tool also prints a
       * warning.
       */
      readonly type: 'gate.outcome_unknown';
      /** Whether this call did not finish, an earlier one did not, or a crash left no key. */
      readonly reason: UnknownOutcomeReason;
    }
  | {
      /** A `once` call ended after its timeout or abort, which settled its key. */
      readonly type: 'gate.late_result';
      /** True if the tool returned. False if it failed with no effect, which frees the key. */
      readonly happened: boolean;
    }
  | {
      /** `reconcile` found out what became of a call whose outcome was unknown. */
      readonly type: 'gate.reconciled';
      /** Whether that call took effect, according to `reconcile`. */
      readonly happened: boolean;
    }
  | {
      /** `reconcile` did not settle a key, so the outcome stays unknown. */
      readonly type: 'gate.not_reconciled';
      /** It returned `undefined`, threw, timed out, or returned no `OnceOutcome`. */
      readonly reason: 'cannot_tell' | 'threw' | 'timeout' | 'invalid_answer';
    }
  | {
      /** A call was refused, since it needs a person's approval where no run can pause. */
      readonly type: 'gate.approval_unavailable';
    }
  | {
      /** The store cannot keep a `once` key for as long as a durable run lasts. */
      readonly type: 'gate.keys_not_kept';
      /** The store is in memory, or it lacks `keep`, `isKept` or `releaseRun`. */
      readonly reason: 'in_memory' | 'not_supported';
    }
  | {
      /** The store threw, or did not answer in time. `toolName` is empty outside a call. */
      readonly type: 'gate.store_failed';
      /** The message of the store's error. */
      readonly error: string;
    };

/** What `onEvent` receives. It holds no arguments, keys or results, so it is safe to log. */
export type GateEvent = AboutCall & {
  /** The model's id for the call, if it came with one. */
  readonly callId?: string | undefined;
} & GateEventDetail;

/** How a binding sends a gate's listener an event that arises before any call reaches the gate. */
export const SEND_EVENT: Mark<(event: GateEvent) => void> =
  /* @__PURE__ */ defineMark('gate-send-event');
