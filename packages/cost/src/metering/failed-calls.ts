// Whether a provider may have billed a call that failed before any of its reply was read.

import { causesOf, findInCauses } from '@agentrig/internal/causes';
import { httpStatusOf, NEVER_CONNECTED } from '@agentrig/internal/failed-request';
import { isRunStop } from '@agentrig/internal/run-stop';
import { readProperty } from '@agentrig/internal/unknown-values';

const LOST_IN_FLIGHT =
  /^(ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_\w+|SyntaxError|\w*(Abort|Timeout)Error)$/;
/** Bedrock's name for a model that ran out of time, which it sends with a 408. */
const MODEL_TIMED_OUT = 'ModelTimeoutException';

/** A gateway passed the request on, and then gave up waiting or got an answer that it could not read. */
const GATEWAY_GAVE_UP = [504, 520, 524, 598];
/** Mostly the provider was down, but a gateway also says this when a reply breaks off. */
const BAD_GATEWAY = 502;

/** One that it rejected or never got is free. One that we or a gateway gave up on is not. */
export function mayBeBilled(error: unknown, strict: boolean): boolean {
  // A journal that could not be written kept the request from being sent.
  if (isRunStop(error)) return false;
  const causes = causesOf(error);
  const statuses = causes.flatMap((cause) => httpStatusOf(cause) ?? []);
  const names = causes.flatMap(namesOf);
  const gaveUp = (status: number): boolean =>
    GATEWAY_GAVE_UP.includes(status) || (strict && status === BAD_GATEWAY);
  if (statuses.some(gaveUp) || names.includes(MODEL_TIMED_OUT)) return true;
  if (statuses.length > 0) {
    return (
      statuses.some((status) => status < 300) && !causes.some(hasErrorBody) && !wasReported(error)
    );
  }
  if (names.some((name) => NEVER_CONNECTED.test(name))) return false;
  return names.some((name) => LOST_IN_FLIGHT.test(name));
}

/** Whether the provider itself sent this error, as opposed to a reply that could not be read. */
export function wasReported(error: unknown): boolean {
  return findInCauses(error, 'AGENTRIG_PROVIDER_REPORTED') !== undefined;
}

function namesOf(error: unknown): string[] {
  const className = readProperty(readProperty(error, 'constructor'), 'name');
  return [readProperty(error, 'code'), readProperty(error, 'name'), className].map(String);
}

/** The AI SDK takes an error that a gateway sends with a 200 for a reply that it cannot read. */
function hasErrorBody(error: unknown): boolean {
  const text = readProperty(error, 'responseBody');
  if (typeof text !== 'string') return false;
  try {
    const body: unknown = JSON.parse(text);
    const [reported, ...work] = ['error', 'usage', 'usageMetadata', 'choices', 'candidates'].map(
      (key) => readProperty(body, key),
    );
    return Boolean(reported) && !work.some(Boolean);
  } catch {
    return false;
  }
}
