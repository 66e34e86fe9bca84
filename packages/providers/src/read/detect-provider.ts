import { asFields } from '../fields.js';
import { FORMATS } from '../formats/formats.js';
import type { Provider } from '../types.js';

/**
 * The format of a whole response, by its shape. Azure and the compatible vendors are `'openai'` or
 * `'openai-responses'`. Anything else, a chunk of a stream included, is `undefined`.
 */
export function detectProvider(response: unknown): Provider | undefined {
  return FORMATS.find(({ messages }) => messages.isResponse(asFields(response)))?.name;
}
