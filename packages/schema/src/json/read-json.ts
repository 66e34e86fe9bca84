import { andThen } from '../validation/eventually.js';
import type { Eventually, Validator } from '../validation/types.js';
import { JsonParseError } from './json-parse-error.js';
import type { ParseJsonOptions, ParseJsonResult } from './parse-options.js';

export function readJson(
  text: string,
  validator: Validator | undefined,
  _options: ParseJsonOptions,
): Eventually<ParseJsonResult<unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return {
      success: false,
      error: new JsonParseError('The JSON is cut off or malformed.', 'truncated', text.length),
    };
  }
  return andThen(
    validator?.check(value) ?? { value },
    (result): ParseJsonResult<unknown> =>
      result.issues
        ? {
            success: false,
            error: new JsonParseError(
              'The JSON does not match the schema.',
              'schema',
              0,
              result.issues,
            ),
          }
        : { success: true, value: result.value, repairs: [] },
  );
}

export function toParseResult(result: ParseJsonResult<unknown>): ParseJsonResult<unknown> {
  return result;
}
