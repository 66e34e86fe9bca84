import { checkOptionNames } from '@agentrig/internal/arguments';
import { READ_OPTIONS, VALIDATE_OPTIONS } from '../option-names.js';
import { requireSync } from '../validation/maybe-promise.js';
import type { InferSchema, Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validate.js';
import { toParseResult } from './fit-to-schema.js';
import { readJson } from './read-json.js';
import type { ParseJsonOptions, ParseJsonResult } from './types.js';

const OPTIONS = /* @__PURE__ */ ['schema'].concat(READ_OPTIONS, VALIDATE_OPTIONS);

/**
 * Like `parseJson`, but returns the error instead of throwing it, and lists the repairs that were
 * made. A programming mistake, such as a broken schema, still throws.
 *
 * @example
 * const result = safeParseJson("{city: 'Oslo',}");
 * if (result.success) console.log(result.value, result.repairs);
 * else console.log(result.error.reason);
 */
export function safeParseJson<S extends Schema = Schema>(
  text: string,
  options?: ParseJsonOptions<S>,
): ParseJsonResult<InferSchema<S>>;
export function safeParseJson(
  text: string,
  options: ParseJsonOptions = {},
): ParseJsonResult<unknown> {
  checkOptionNames('parseJson', options, OPTIONS);
  const validator =
    options.schema === undefined ? undefined : validatorFor(options.schema, options);
  return toParseResult(requireSync(readJson(text, validator, options), 'parse'));
}

/**
 * Returns the JSON value in a model's reply, repaired only where its meaning is certain. Throws a
 * `JsonParseError` if the reply is cut off, is ambiguous or violates the schema.
 *
 * It looks past prose, code fences, blockquotes, reasoning tags, citations, program code and copies
 * of the schema. If two different values fit, the reply is refused, unless it labels one as an
 * example and the other as its answer.
 *
 * It repairs trailing and missing commas, comments, wrong or unescaped quotes, bare keys, Python
 * literals, control and invisible characters, stray backslashes and double encoding.
 *
 * @example
 * parseJson('Sure! {"seats": "2",}', { schema: z.object({ seats: z.number() }) }); // { seats: 2 }
 */
export function parseJson<S extends Schema = Schema>(
  text: string,
  options?: ParseJsonOptions<S>,
): InferSchema<S> {
  const result = safeParseJson(text, options);
  if (!result.success) throw result.error;
  return result.value;
}
