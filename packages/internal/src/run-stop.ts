import { causesOf } from './causes.js';
import { readProperty } from './unknown-values.js';

const CODES: readonly unknown[] = [
  'AGENTRIG_RUN_PAUSED',
  'AGENTRIG_RUN_BUSY',
  'AGENTRIG_RUN_CHANGED',
  'AGENTRIG_RUN_CANCELED',
  'AGENTRIG_JOURNAL',
];

/**
 * Whether this error, or one that it wraps, stops a durable run. Like an abort, it is not the
 * outcome of a call: it must not be retried, counted as a failure or kept as a tool's result.
 */
export function isRunStop(thrown: unknown): boolean {
  return causesOf(thrown).some((cause) => CODES.includes(readProperty(cause, 'code')));
}
