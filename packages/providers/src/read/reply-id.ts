import { asText, type Fields } from '../fields.js';

/** The provider's id of a response, if it has one. Gemini names the field differently. */
export function replyIdOf(response: Fields | undefined): string | undefined {
  return asText(response?.id ?? response?.responseId) || undefined;
}
