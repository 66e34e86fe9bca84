// Reading a response or a chunk whose format is not known, or cannot be relied on.

import { asFields, asText, type Fields } from '../fields.js';
import { FORMAT_NAMES, type FormatName, type Provider, REPLY_FORMATS } from '../formats/formats.js';
import type { FieldFinders } from '../formats/wire-format.js';

/**
 * The format of a whole response, by its shape. Azure and the compatible vendors are `'openai'` or
 * `'openai-responses'`. Anything else, a chunk of a stream included, is `undefined`.
 */
export function detectProvider(response: unknown): Provider | undefined {
  return formatOfResponse(asFields(response));
}

export function formatOfResponse(value: Fields, among = FORMAT_NAMES): FormatName | undefined {
  return among.find((name) => REPLY_FORMATS[name].isResponse(value));
}

export function formatOfChunk(value: Fields, among = FORMAT_NAMES): FormatName | undefined {
  return among.find((name) => REPLY_FORMATS[name].chunks.isChunk(value));
}

export function formatOfUsage(value: Fields, among = FORMAT_NAMES): FormatName | undefined {
  return among.find((name) => REPLY_FORMATS[name].isUsage(value));
}

/** The provider's error object, if this chunk or body is an error. */
export function reportedErrorIn(value: Fields): unknown {
  if (value.type === 'error' || value.object === 'error') return value.error ?? value;
  return findInAnyFormat('findError', value) ?? value.error;
}

/** The object that holds the token counts. Ollama has them at the top. */
export function countsIn(value: Fields): Fields {
  return asFields(value.usage ?? findInAnyFormat('findCounts', value) ?? value);
}

/** The model that answered. Bedrock does not say. */
export function modelOf(value: Fields): string | undefined {
  return asText(value.model ?? findInAnyFormat('findModel', value)) || undefined;
}

export function serviceTierOf(value: Fields): string | undefined {
  return asText(value.service_tier ?? findInAnyFormat('findServiceTier', value)) || undefined;
}

function findInAnyFormat(finder: keyof FieldFinders, value: Fields): unknown {
  for (const name of FORMAT_NAMES) {
    const found = REPLY_FORMATS[name][finder]?.(value);
    if (found) return found;
  }
  return undefined;
}
