import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { withoutWaiting } from '../validation/eventually.js';
import { isStandardSchema } from '../validation/is-standard-schema.js';
import { standardValidator } from '../validation/standard-validator.js';
import type { InferSchema, Validator } from '../validation/types.js';
import { MAX_LENGTH } from './limits.js';
import type { ParseJsonOptions } from './parse-options.js';
import { Preview } from './preview.js';
import { readJson } from './read-json.js';
import { toError, tooLarge } from './refusal.js';

/** Options of `createJsonStream`. */
export interface JsonStreamOptions<S extends StandardSchemaV1 = StandardSchemaV1>
  extends Pick<ParseJsonOptions, 'mode' | 'align' | 'repair'> {
  /**
   * Picks, validates and types the value that `end` returns. Wrap a JSON Schema in `edgeSchema`:
   * streams are shown in browsers, so they do not bring ajv.
   */
  readonly schema?: S | undefined;
}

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
export function createJsonStream<S extends StandardSchemaV1 = StandardSchemaV1>(
  options?: JsonStreamOptions<S>,
): JsonStream<InferSchema<S>>;
export function createJsonStream(options: JsonStreamOptions = {}): JsonStream {
  checkOptionNames('createJsonStream', options, ['schema', 'mode', 'align', 'repair']);
  const validator = validatorOf(options.schema);
  const preview = new Preview();
  let text = '';
  return {
    push(chunk) {
      if (typeof chunk !== 'string') throw mustBe('chunk', 'a string', chunk);
      if (text.length <= MAX_LENGTH) text += chunk;
      if (text.length > MAX_LENGTH) throw toError(tooLarge(), '');
      return preview.push(chunk);
    },
    end(ending = {}) {
      checkOptionNames('end', ending, ['finishReason']);
      const reading = withoutWaiting(readJson(text, validator, { ...options, ...ending }), 'parse');
      if (!reading.success) throw reading.error;
      return reading.value;
    },
  };
}

function validatorOf(schema: unknown): Validator | undefined {
  if (schema === undefined) return undefined;
  if (isStandardSchema(schema)) return standardValidator(schema);
  throw invalidArgument(
    "A stream takes a Standard Schema. Wrap a JSON Schema in edgeSchema() from '@agentrig/schema/edge'.",
  );
}
