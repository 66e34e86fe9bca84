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
 * As `parseJson`, but a refusal is returned, and success lists the repairs that were made.
 * A mistake of the program, such as a broken schema, is still thrown.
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
 * The JSON value in a model's reply, repaired only where one reading is possible.
 * Throws a `JsonParseError` for a reply that is cut off, ambiguous or against the schema.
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
