/**
 * How a recorded call ended. `left` is a stream that its reader stopped reading, and `unfinished`
 * is a call whose end was never written.
 */
export type RecordedOutcome = 'ok' | 'error' | 'aborted' | 'left' | 'unfinished';

/** One call of a recording. */
export interface RecordedCall {
  /** `model`, `tool`, or a kind of your own. */
  readonly kind: string;
  /** The model or the tool. */
  readonly name: string;
  /** The request or the arguments, redacted. It is decoded when you first read it. */
  readonly input: unknown;
  /** How the call ended. */
  readonly outcome: RecordedOutcome;
  /** The result, the error, or the abort's reason. */
  readonly value: unknown;
  /** `undefined` unless the call was a stream. */
  readonly chunks: readonly unknown[] | undefined;
  /** Paths in the outcome that redaction changed, such as `$.password` or `chunk 3 $.text`. */
  readonly redacted: readonly string[];
  /** Paths in the outcome that could not be stored, such as functions. They are `undefined`. */
  readonly lost: readonly string[];
  /** The `seq` of its first line. */
  readonly startSeq?: number;
  /** The `seq` of its last line, if it ended. Parallel calls finish in this order. */
  readonly endSeq?: number;
  /**
   * A 16-bit checksum of the input with its secrets. It is set only to tell apart parallel calls
   * that differ in nothing else. It cannot reveal an API key, but would help in guessing a weak
   * password or a phone number.
   */
  readonly secretHint?: number;
}

/** One attempt at one run, as `loadRecording` reads it. */
export interface Recording {
  /** The id of the recorded run. */
  readonly runId: string;
  /** Which use of the run id this is, counted from 1. */
  readonly attempt: number;
  /** How many recorded attempts the run id has. */
  readonly attempts: number;
  /** Whether the tracer redacted. */
  readonly isRedacted: boolean;
  /**
   * Set if `standIns` replaced personal data. A replay uses it to check that it has the same key.
   */
  readonly standInKeyCheck?: string | undefined;
  /** The version of the rules by which agentrig judged the run's replies. Default: 1. */
  readonly rulesVersion?: number | undefined;
  /** Set if the run's end was never written, as when its process was killed. */
  readonly isCutOff?: boolean | undefined;
  /** The recorded calls, in the order in which they began. */
  readonly calls: readonly RecordedCall[];
}
