// Version 1 of the journal's format. A journal is a list of these entries as JSON, in the order in
// which things happened. Their values are packed as one series, from the first entry to the last.

import type { CheckpointPlace } from '@agentrig/internal/checkpoint-place';
import type { Stored } from '../encoding/stored.js';
import type { WaitKind } from './store/journal-store.js';

export const JOURNAL_VERSION = 1;

/** Comes before all else that an attempt writes. */
interface AttemptEntry {
  readonly type: 'attempt';
  readonly v: number;
  /** Counts from 1. An attempt that died before its first write leaves a gap. */
  readonly attempt: number;
}

/** What a call is, and what it is matched by. */
export interface CallDescription {
  /** `model`, `request`, `tool`, `step` or `charge`. */
  readonly kind: string;
  readonly name: string;
  readonly input: Stored;
  readonly isStream?: boolean | undefined;
  /** The id that the model gave a tool call. */
  readonly id?: string | undefined;
  /** Only where it is not the run's own. */
  readonly tenant?: string | undefined;
  /** Set if it asks for a model's turn. If it changes, it can take another's reply of the same kind. */
  readonly replyKind?: string | undefined;
  /** Whether a resumed run may leave it out, or make more of its kind, without having changed. */
  readonly isOptional?: boolean | undefined;
  readonly place?: CheckpointPlace | undefined;
}

/** A call was made. A later entry of the same number describes the same call as it was made again. */
export interface CallEntry extends CallDescription {
  readonly type: 'call';
  readonly call: number;
  /** The tool call or step that it was made in. */
  readonly parent?: number | undefined;
  /** How long after the start of its attempt it was made. */
  readonly afterMs: number;
  /** It was given its earlier outcome, although it had changed. */
  readonly isServed?: boolean | undefined;
}

/** From here on, the call may have had its effect. */
export interface StartEntry {
  readonly type: 'start';
  readonly call: number;
  /** Whether it is safe to make again after a failure. */
  readonly canRepeat: boolean;
  /** What the gate needs to know of this start, if the call has to be made again. */
  readonly detail?: object | undefined;
}

/** The run stopped between a call's start and its effect. */
interface WithdrawnEntry {
  readonly type: 'withdrawn';
  readonly call: number;
}

/** The call paused the run. */
export interface WaitEntry {
  readonly type: 'wait';
  readonly call: number;
  readonly id: string;
  readonly kind: WaitKind;
  readonly args: Stored;
}

/** How a call ended, as the agent saw it. */
export interface Outcome {
  /** What it returned, or the chunks of a stream. */
  readonly value?: Stored | undefined;
  /** What it threw or, beside a failed tool's result, what caused that. Credentials are hidden. */
  readonly error?: Stored | undefined;
  /** The error's exact message, where hiding changed it. */
  readonly message?: string | undefined;
  /**
   * Absent after a success. A `returned` failure is a value that reports one. An `interrupt` is a
   * framework's own pause, which comes before any effect and is answered by making the call again.
   */
  readonly failure?: 'thrown' | 'returned' | 'interrupt' | undefined;
  /** Set for an interrupt that another call answers, so that this one is served like any outcome. */
  readonly isKept?: true | undefined;
}

interface EndEntry extends Outcome {
  readonly type: 'end';
  readonly call: number;
}

/** New values of the run's state, such as its loop counts and what its inner runs have spent. */
interface StateEntry {
  readonly type: 'state';
  readonly changes: readonly (readonly [key: string, value: unknown])[];
}

/** A model call or a charge was counted. It is kept to be reported, and no resume reads it. */
interface CostEntry {
  readonly type: 'cost';
  /** In milliseconds since 1970. */
  readonly at: number;
  /** That of the inner run that spent it, if it is not the run's own. */
  readonly tenant: string | undefined;
  readonly model: string;
  readonly label: string | undefined;
  readonly inputTokens: number | undefined;
  readonly outputTokens: number | undefined;
  /** Absent if the call had no price. */
  readonly usd: number | undefined;
  readonly estimated: true | undefined;
}

/** An attempt ended in good order. */
interface CloseEntry {
  readonly type: 'close';
  readonly status: 'paused' | 'done' | 'failed';
  /** The failed calls whose errors ended the run. */
  readonly causes?: readonly number[] | undefined;
  /** The name of what was thrown, whose message the store keeps with the run. */
  readonly errorName?: string | undefined;
}

export type Entry =
  | AttemptEntry
  | CallEntry
  | CostEntry
  | StartEntry
  | WithdrawnEntry
  | WaitEntry
  | EndEntry
  | StateEntry
  | CloseEntry;

/** The fields that hold packed values, in the order in which they are packed. */
export const VALUE_FIELDS = ['input', 'args', 'value', 'error'] as const;
