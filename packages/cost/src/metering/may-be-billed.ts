import { causesOf } from '@agentrig/internal/causes';
import { NEVER_CONNECTED } from '@agentrig/internal/never-connected';
import { readProperty } from '@agentrig/internal/unknown-values';

const STATUS_KEYS = ['status', 'statusCode', 'status_code'];
const LOST_IN_FLIGHT =
  /^(ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_\w+|SyntaxError|\w*(Abort|Timeout)Error)$/;

/**
 * Whether a provider may have worked on a call that failed before any of its reply was read. One
 * that it rejected or never got is free. One that we gave up on, or could not read, is not.
 */
export function mayBeBilled(error: unknown): boolean {
  const causes = causesOf(error);
  const statuses = causes.flatMap(statusOf);
  if (statuses.length > 0) return statuses.some((status) => status < 300);
  const names = causes.flatMap(namesOf);
  if (names.some((name) => NEVER_CONNECTED.test(name))) return false;
  return names.some((name) => LOST_IN_FLIGHT.test(name));
}

function statusOf(error: unknown): number[] {
  const aws = readProperty(readProperty(error, '$metadata'), 'httpStatusCode');
  return [...STATUS_KEYS.map((key) => readProperty(error, key)), aws].filter(
    (status) => typeof status === 'number',
  );
}

function namesOf(error: unknown): string[] {
  const className = readProperty(readProperty(error, 'constructor'), 'name');
  return [readProperty(error, 'code'), readProperty(error, 'name'), className].map(String);
}
