// Says why a run failed, in words that are the same for all runs that failed for that reason.

import type { TracedError } from '../../format.js';
import type { RunKey } from '../../journal/store/journal-store.js';
import type { RunFailure } from './run-summary.js';

/** A model call, a tool call or a step that failed. */
export interface FailedCall {
  /** The model, or such as `tool refund`. */
  readonly source: string | undefined;
  readonly error: TracedError;
}

const MAX_ERROR_LENGTH = 2000;
const MAX_CAUSE_LENGTH = 160;
/** How agentrig's and the AI SDK's errors for spent retries quote the error that matters. */
const LAST_ERROR = /^.*\bLast error: /s;
const LEADING_STATUS = /^([45]\d\d)\b:? */;
const WORD = /[\p{L}\p{N}_]+(?:[-.,:/@+][\p{L}\p{N}_]+)*/gu;
const NUMBER = /^\d[\d.,]*(ms|s|m|h|[kKMG]B?)?$/;
const BEFORE_STATUS = /\b(?:status|HTTP|code|returned|responded with):? $/i;
/** An address, or a random id that happens to lack a digit, such as `req_xKqPzRtw`. */
const ID_WITHOUT_DIGITS = /@|^[a-z]+[_-](?=(?:[a-z]*[A-Z]){3})[a-zA-Z]{8,}$/;

/** `failedCalls` are the run's latest, oldest first. One counts only if `error` came from it. */
export function describeFailure(
  error: TracedError,
  failedCalls: readonly FailedCall[],
  run: RunKey,
): RunFailure {
  const origin = failedCalls.findLast((call) => cameFrom(error, call.error));
  return {
    error: withName(error.name, error.message).slice(0, MAX_ERROR_LENGTH),
    cause: causeOf(origin ?? { source: undefined, error }, run),
  };
}

/** Whether `outer` is `inner`, or wraps it. */
export function cameFrom(outer: TracedError, inner: TracedError): boolean {
  if (inner.message === '') return false;
  return outer.message.includes(inner.message) || outer.cause === (inner.cause ?? inner.message);
}

function causeOf({ source, error }: FailedCall, run: RunKey): string {
  const quoted = error.message.replace(LAST_ERROR, '');
  const { cause = '' } = error;
  const full = quoted.includes(cause) ? quoted : `${firstLine(quoted)} (${firstLine(cause)})`;
  const status = error.status ?? LEADING_STATUS.exec(full)?.[1];
  const message = withoutParticulars(firstLine(full.replace(LEADING_STATUS, '')), run);
  const name = quoted === error.message ? error.name : '';
  const what = status === undefined ? withName(name, message) : `${status} ${message}`.trim();
  const text = source === undefined ? what : `${source}: ${what}`;
  return text.length > MAX_CAUSE_LENGTH ? `${text.slice(0, MAX_CAUSE_LENGTH - 1)}…` : text;
}

function withName(name: string, message: string): string {
  if (message === '' || message === name) return name || 'Error';
  return name === '' || name === 'Error' ? message : `${name}: ${message}`;
}

function firstLine(text: string): string {
  const [line = ''] = text.trim().slice(0, MAX_ERROR_LENGTH).split('\n', 1);
  return line.trim();
}

function withoutParticulars(message: string, { id, tenant }: RunKey): string {
  return message.replace(WORD, (word, at: number) => {
    if (/^[1-5]\d\d$/.test(word) && BEFORE_STATUS.test(message.slice(0, at))) return word;
    if (NUMBER.test(word)) return word.replace(/^[\d.,]+/, '<n>');
    if (word === tenant) return '<tenant>';
    return word === id || /\d/.test(word) || ID_WITHOUT_DIGITS.test(word) ? '<id>' : word;
  });
}
