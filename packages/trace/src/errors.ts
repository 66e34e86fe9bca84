import { findInCauses } from '@agentrig/internal/causes';

/** Given to `onError` when something could not be traced. It is never thrown: the run goes on. */
export class TraceWriteError extends Error {
  override readonly name = 'TraceWriteError';
  readonly code = 'AGENTRIG_TRACE_WRITE';
  readonly retryable = false;

  /** Searches an error and its `cause` chain. */
  static find(error: unknown): TraceWriteError | undefined {
    return findInCauses(error, 'AGENTRIG_TRACE_WRITE');
  }
}

/** Thrown for a file that is no trace, or that lacks the recording asked for. */
export class TraceFileError extends Error {
  override readonly name = 'TraceFileError';
  readonly code = 'AGENTRIG_TRACE_FILE';
  readonly retryable = false;

  /** Searches an error and its `cause` chain. */
  static find(error: unknown): TraceFileError | undefined {
    return findInCauses(error, 'AGENTRIG_TRACE_FILE');
  }
}
