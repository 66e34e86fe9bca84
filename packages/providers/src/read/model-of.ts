import { asText, type Fields } from '../fields.js';

/** The model that answered. Bedrock does not say. */
export function modelOf(response: Fields): string | undefined {
  return asText(response.model ?? response.modelVersion) || undefined;
}
