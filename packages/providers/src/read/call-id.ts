import { asText, type Fields } from '../fields.js';

const PREFIX = 'NoId';
const DIGITS = 5;

/**
 * The provider's id for a call, or else one that is the same on every reading and differs between
 * calls and responses. It is nine letters and digits, the only form that Mistral accepts.
 */
export function callId(sent: unknown, response: Fields, position: number): string {
  if (typeof sent === 'string' && sent !== '') return sent;
  let hash = 0;
  for (const character of asText(response.id ?? response.responseId ?? response.created_at)) {
    hash = (hash * 31 + character.charCodeAt(0)) % 36 ** DIGITS;
  }
  return PREFIX + (hash + position).toString(36).padStart(DIGITS, '0').slice(-DIGITS);
}

/** `undefined` for an id from `callId` that the provider never saw. */
export function providersOwnId(id: string): string | undefined {
  return id.startsWith(PREFIX) ? undefined : id;
}
