import { checkOptionNames } from '@agentrig/internal/arguments';
import { VALIDATE_OPTIONS } from '../option-names.js';
import { withoutWaiting } from './eventually.js';
import type { Issue, Schema, ValidateOptions } from './types.js';
import { validatorFor } from './validator-for.js';

/**
 * Every way in which a value breaks a schema: none when it is valid. The value is never changed.
 *
 * @example
 * validate({ properties: { total: { type: 'number' } } }, { total: '12' });
 * // [{ path: '$.total', message: 'expected number, got string' }]
 */
export function validate(schema: Schema, value: unknown, options: ValidateOptions = {}): Issue[] {
  checkOptionNames('validate', options, VALIDATE_OPTIONS);
  return withoutWaiting(validatorFor(schema, options).check(value), 'check').issues ?? [];
}

/** Whether a value passes a schema as it stands. */
export function isValid(schema: Schema, value: unknown, options: ValidateOptions = {}): boolean {
  checkOptionNames('isValid', options, VALIDATE_OPTIONS);
  return !withoutWaiting(validatorFor(schema, options).check(value), 'check').issues;
}
