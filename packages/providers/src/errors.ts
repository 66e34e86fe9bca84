import { findInCauses } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { Usage } from './types.js';

/** Thrown when a stream ends before its final event, or loses an event on the way. */
export class IncompleteResponseError extends Error {
  override readonly name = 'IncompleteResponseError';
  readonly code = 'AGENTRIG_INCOMPLETE_RESPONSE';
  readonly retryable = true;

  constructor(
    what: string,
    /** The usage that the stream reported before it failed, which may be billed. */
    readonly usage?: Usage,
  ) {
    super(`The stream ${what}, so the response is incomplete. Send the request again.`);
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): IncompleteResponseError | undefined {
    return findInCauses<IncompleteResponseError>(error, 'AGENTRIG_INCOMPLETE_RESPONSE');
  }
}

const MAX_QUOTED_LENGTH = 500;

/**
 * Thrown when the provider sent an error in place of an answer: an error event in a stream, an
 * error body, or a failed HTTP response. `cause` is the provider's own error object.
 */
export class ProviderReportedError extends Error {
  override readonly name = 'ProviderReportedError';
  readonly code = 'AGENTRIG_PROVIDER_REPORTED';
  /**
   * `undefined`, because it depends on `cause`: an overload can be retried and a bad request
   * cannot.
   */
  readonly retryable: boolean | undefined = undefined;
  /** The status of a failed HTTP response. */
  readonly status: number | undefined;
  /** The headers of a failed HTTP response, which may say how long to wait. */
  readonly headers: Headers | undefined;
  /** The usage that the stream reported before it failed, which may be billed. */
  readonly usage: Usage | undefined;

  constructor(
    cause: unknown,
    details: {
      /** The status of the failed HTTP response, if there was one. */
      status?: number | undefined;
      /** The headers of that response. */
      headers?: Headers | undefined;
      /** The usage that the stream reported before it failed. */
      usage?: Usage | undefined;
    } = {},
  ) {
    const said = describeThrown(cause).slice(0, MAX_QUOTED_LENGTH);
    super(`The provider reported ${details.status ?? 'an error'}: ${said}`, { cause });
    this.status = details.status;
    this.headers = details.headers;
    this.usage = details.usage;
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): ProviderReportedError | undefined {
    return findInCauses<ProviderReportedError>(error, 'AGENTRIG_PROVIDER_REPORTED');
  }
}

/** Thrown for a schema that the provider would reject, and that has no equivalent it accepts. */
export class UnsupportedSchemaError extends Error {
  override readonly name = 'UnsupportedSchemaError';
  readonly code = 'AGENTRIG_UNSUPPORTED_SCHEMA';
  readonly retryable = false;

  constructor(
    /** What is wrong, and what to do about it. */
    readonly problem: string,
    /** Where in the schema, such as `#/properties/tags`. */
    readonly path = '#',
    subject = 'The schemas',
  ) {
    super(`${subject} would be rejected at ${path}: ${problem}`);
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): UnsupportedSchemaError | undefined {
    return findInCauses<UnsupportedSchemaError>(error, 'AGENTRIG_UNSUPPORTED_SCHEMA');
  }
}
