import { mustBe } from '@agentrig/internal/invalid-argument';
import type { InferSchema, Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validator-for.js';
import { MAX_LENGTH } from './limits.js';
import { parseJson } from './parse-json.js';
import type { ParseJsonOptions } from './parse-options.js';
import { Preview } from './preview.js';
import { toError, tooLarge } from './refusal.js';

/** A reply that is read as it arrives. */
export interface JsonStream<Value = unknown> {
  /**
   * Adds text, and returns the value so far, or `undefined` before it begins. It is for display:
   * it is not validated, and the same object may grow with each call.
   */
  push(chunk: string): unknown;
  /** The whole value, exactly as `parseJson` would give it. Throws a `JsonParseError` likewise. */
  end(options?: Pick<ParseJsonOptions, 'finishReason'>): Value;
}

/**
 * Shows a JSON reply while it streams, without reading any text twice to do so.
 *
 * @example
 * const stream = createJsonStream({ schema });
 * for await (const chunk of textStream) render(stream.push(chunk));
 * const value = stream.end();
 */
export function createJsonStream<S extends Schema = Schema>(
  options: ParseJsonOptions<S> = {},
): JsonStream<InferSchema<S>> {
  // A broken schema should fail before the reply is paid for.
  if (options.schema !== undefined) validatorFor(options.schema, options);
  const preview = new Preview();
  let text = '';
  return {
    push(chunk) {
      if (typeof chunk !== 'string') throw mustBe('chunk', 'a string', chunk);
      if (text.length <= MAX_LENGTH) text += chunk;
      if (text.length > MAX_LENGTH) throw toError(tooLarge(), '');
      return preview.push(chunk);
    },
    end: (ending) => parseJson(text, { ...options, ...ending }),
  };
}
