import { mustBe } from '@agentrig/internal/arguments';
import { checkAligned } from './align/align-value.js';
import type { CompiledSchema, CompileSchemaOptions } from './compile-schema.js';
import { fitWhole, toParseResult, toReading } from './json/fit-to-schema.js';
import { MAX_LENGTH, tooLarge } from './json/refusal.js';
import { scanWhole } from './json/scan/scanner.js';
import type { ParseJsonOptions, ParseJsonResult } from './json/types.js';
import { andThen } from './validation/maybe-promise.js';
import type { InferSchema, Schema } from './validation/types.js';
import { validatorFor } from './validation/validate.js';

/** The schema of a tool's arguments. Its methods return a promise only if the schema is async. */
export interface CompiledArguments<Value> extends Pick<CompiledSchema<Value>, 'check'> {
  /** As `safeParseJson` with this schema and `mode: 'arguments'`. */
  parse(
    text: string,
    options?: Pick<ParseJsonOptions, 'align'>,
  ): ParseJsonResult<Value> | Promise<ParseJsonResult<Value>>;
}

/**
 * As `compileSchema`, for text that must be one value, as a tool call's arguments are. A bundle that
 * uses only this leaves out the search through replies.
 *
 * @example
 * const weather = compileArguments(z.object({ city: z.string() }));
 * const result = await weather.parse("{city: 'Oslo'}");
 * if (result.success) forecast(result.value.city);
 */
export function compileArguments<S extends Schema>(
  schema: S,
  options?: CompileSchemaOptions,
): CompiledArguments<InferSchema<S>>;
export function compileArguments(
  schema: Schema,
  options: CompileSchemaOptions = {},
): CompiledArguments<unknown> {
  const validator = validatorFor(schema, options);
  return {
    check: options.align ? (value) => checkAligned(validator, value) : validator.check,
    parse(text, { align = options.align ?? false } = {}) {
      if (typeof text !== 'string') throw mustBe('text', 'a string', text);
      if (typeof align !== 'boolean') throw mustBe('align', 'true or false', align);
      const fit = { text, validator, repair: true, align, isAlone: true };
      const answer = text.length > MAX_LENGTH ? tooLarge() : fitWhole(fit, scanWhole);
      return andThen(answer, (found) => toParseResult(toReading(found, text)));
    },
  };
}
