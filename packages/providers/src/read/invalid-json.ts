import { isRecord } from '@agentrig/internal/unknown-values';
import { type Fields, tryParse } from '../fields.js';
import { parsesLossily } from './inspect-json.js';

/**
 * Providers refuse a history whose arguments are not a JSON object. This stands in for broken ones:
 * it is accepted, shows the model what it wrote, and keeps the call marked through any storage.
 */
export function markInvalid(sent: unknown): Fields {
  return { INVALID_JSON: sent };
}

export function isMarkedInvalid(input: unknown): input is { INVALID_JSON: unknown } {
  return isRecord(input) && 'INVALID_JSON' in input;
}

/** For formats that stream arguments as text and hold them as an object. */
export function argumentsObject(text: string): Fields {
  if (text.trim() === '') return {};
  const value = tryParse(text);
  return isRecord(value) && !parsesLossily(text) ? value : markInvalid(text);
}

/** For formats that hold arguments as text, which many servers parse again in the next request. */
export function withAcceptedArguments(call: Fields): Fields {
  const text = call.arguments;
  if (typeof text !== 'string' || text === '' || tryParse(text) !== undefined) return call;
  return { ...call, arguments: JSON.stringify(markInvalid(text)) };
}
