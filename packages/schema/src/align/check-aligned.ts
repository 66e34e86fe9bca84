import { andThen } from '../validation/eventually.js';
import type { Eventually, SchemaResult, Validator } from '../validation/types.js';
import { alignValue } from './align-value.js';

/** Checks a value as it is, and only if that fails, aligned. */
export function checkAligned(
  validator: Validator,
  value: unknown,
): Eventually<SchemaResult<unknown>> {
  return andThen(validator.check(value), (result) => {
    if (!result.issues) return result;
    const aligned = alignValue(value, validator.describe());
    return aligned.repairs.length > 0 ? validator.check(aligned.value) : result;
  });
}
