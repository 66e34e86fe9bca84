import type { JsonParseError } from '@agentrig/schema';

/** The message, without the advice that is meant for a model, such as to write a shorter answer. */
export function describeFault({ reason, message }: JsonParseError): string {
  return reason === 'no_json' || reason === 'truncated'
    ? message.replace(/ Write .*/, '')
    : message;
}
