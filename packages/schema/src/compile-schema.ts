import { checkOptionNames } from '@agentrig/internal/arguments';
import { checkAligned } from './align/align-value.js';
import { toParseResult } from './json/fit-to-schema.js';
import { readJson } from './json/read-json.js';
import type { ParseJsonOptions, ParseJsonResult } from './json/types.js';
import { READ_OPTIONS, VALIDATE_OPTIONS } from './option-names.js';
import { andThen } from './validation/maybe-promise.js';
import type { InferSchema, Schema, SchemaResult, ValidateOptions } from './validation/types.js';
import { validatorFor } from './validation/validate.js';

/** Options of `compileSchema`. */
export interface CompileSchemaOptions extends ValidateOptions {
  /**
   * Whether to make lossless conversions, such as `"42"` to `42`, when a value fails the schema. By
   * default `check` does not, and `parse` behaves like `parseJson`.
   */
  readonly align?: boolean | undefined;
}

/** A schema that is known to be usable. Its methods return a promise only if the schema is async. */
export interface CompiledSchema<Value> {
  /** The schema's output for a value, or every violation. The given value is never changed. */
  check(value: unknown): SchemaResult<Value> | Promise<SchemaResult<Value>>;
  /** As `safeParseJson` with this schema. */
  parse(
    text: string,
    options?: Omit<ParseJsonOptions, 'schema' | keyof ValidateOptions>,
  ): ParseJsonResult<Value> | Promise<ParseJsonResult<Value>>;
}

/**
 * Prepares a schema for repeated or asynchronous use. A broken schema throws a `TypeError` here,
 * where it is defined, and not when a model first answers.
 *
 * @example
 * const order = compileSchema(z.object({ id: z.string().refine(exists) }));
 * const result = await order.check({ id: 'A1' });
 * if (!result.issues) ship(result.value);
 */
export function compileSchema<S extends Schema>(
  schema: S,
  options?: CompileSchemaOptions,
): CompiledSchema<InferSchema<S>>;
export function compileSchema(
  schema: Schema,
  options: CompileSchemaOptions = {},
): CompiledSchema<unknown> {
  checkOptionNames('compileSchema', options, ['align', ...VALIDATE_OPTIONS]);
  const validator = validatorFor(schema, options);
  const { align } = options;
  return {
    check: align ? (value) => checkAligned(validator, value) : validator.check,
    parse(text, parseOptions = {}) {
      checkOptionNames('parse', parseOptions, READ_OPTIONS);
      return andThen(readJson(text, validator, { align, ...parseOptions }), toParseResult);
    },
  };
}
