// Says why a request of the live check got no answer, and what to do about it.

import { BudgetExceededError, UnknownModelError } from '@agentrig/cost';
import { causesOf } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { formatUsd } from '@agentrig/internal/format-usd';
import { ProviderReportedError } from '@agentrig/providers';
import { AttemptTimeoutError, classifyError, RetryExhaustedError } from '@agentrig/retry';
import { hideKeys } from '../source/passwords.js';
import type { Target } from './targets.js';

const MAX_QUOTED_LENGTH = 300;
const NO_SUCH_MODEL = /model.*(not (found|exist|available)|decommissioned|deprecated|retired)/i;

export function diagnose(error: unknown, target: Target): string {
  if (UnknownModelError.find(error)) {
    return 'The model has no known price, so no budget can hold it and nothing was sent. Give --price free for a local model, or --price INPUT,OUTPUT.';
  }
  const refusal = BudgetExceededError.find(error);
  if (refusal) {
    return `The call may cost ${formatUsd(refusal.neededUsd)}, and ${formatUsd(refusal.remainingUsd)} of the budget is left. Raise --budget.`;
  }
  if (AttemptTimeoutError.find(error)) {
    return 'No whole answer came in time. If the model is slow, raise --timeout.';
  }
  const reported = ProviderReportedError.find(error);
  if (reported?.status)
    return `${adviceFor(reported, target)} ${describeRejection(reported, target)}`;

  const failure = RetryExhaustedError.find(error)?.cause ?? error;
  const isOffline = failure instanceof TypeError && failure.message === 'fetch failed';
  if (!isOffline) return `The reply could not be read: ${quote(describeThrown(failure), target)}`;
  const reason = describeThrown(causesOf(failure).at(-1));
  return reason === 'unexpected redirect'
    ? 'The server sent a redirect, which is never followed. Give the address that it leads to.'
    : `The connection failed. Check the address, and that the server is up: ${quote(reason, target)}`;
}

export function describeRejection(error: ProviderReportedError, target: Target): string {
  const { kind, retryable } = classifyError(error);
  const said = quote(describeThrown(error.cause), target);
  return `Status ${error.status} was classified as ${kind}, ${retryable ? 'to be retried' : 'final'}: ${said}`;
}

/** All text from a server goes through here. Any value in the address's query may be a key too. */
export function quote(text: string, { key = '', baseUrl }: Target): string {
  const inQuery = baseUrl.search.split(/[?&]/).map((pair) => pair.slice(pair.indexOf('=') + 1));
  const shown = hideKeys([key, ...inQuery], text.slice(0, MAX_QUOTED_LENGTH));
  return `"${shown}${text.length > MAX_QUOTED_LENGTH ? '…' : ''}"`;
}

function adviceFor(error: ProviderReportedError, { format, keyVariable }: Target): string {
  const { kind, retryable } = classifyError(error);
  if (kind === 'auth') {
    return keyVariable
      ? `The key in ${keyVariable} was refused.`
      : 'The server wants a key. Name its variable with --key-env.';
  }
  if (kind === 'quota') return 'The account has no credit or quota left.';
  if (retryable) return 'The provider is busy or down, so try again later.';
  if (error.status === 410 || NO_SUCH_MODEL.test(error.message)) {
    return 'The model is retired or unknown. Choose another with --model.';
  }
  return error.status === 404 || error.status === 405
    ? `Check --model, that the server speaks the ${format} format, and that the base URL ends with the API's version, such as /v1.`
    : 'A valid request was rejected.';
}
