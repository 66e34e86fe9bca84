import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { expandUnions } from './expand-unions.js';
import { formatPath } from './format-path.js';
import type { JsonSchema, SchemaResult, Validator } from './types.js';
import { withoutRepeats } from './violation.js';

/** Asks Zod and Valibot to leave out what JSON Schema cannot say, where they would throw. */
const BEST_EFFORT = { unrepresentable: 'any', errorMode: 'ignore' };

export function standardValidator(schema: StandardSchemaV1): Validator {
  const standard = schema['~standard'];
  let described: { readonly document: JsonSchema | undefined } | undefined;
  return {
    check(value) {
      const result = standard.validate(value);
      if (!isPromiseLike(result)) return toResult(result, schema);
      return Promise.resolve(result).then((settled) => toResult(settled, schema));
    },
    describe() {
      described ??= { document: describeLoosely(schema) };
      return described.document;
    },
  };
}

/** The schema's own converter to JSON Schema, which is an optional part of the standard. */
export function converterOf(schema: StandardSchemaV1): StandardJSONSchemaV1.Converter | undefined {
  const standard: StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props> =
    schema['~standard'];
  return standard.jsonSchema;
}

function describeLoosely(schema: StandardSchemaV1): JsonSchema | undefined {
  try {
    return converterOf(schema)?.input({ target: 'draft-2020-12', libraryOptions: BEST_EFFORT });
  } catch {
    // Validation needs no description; only alignment and feedback are the poorer for it.
    return undefined;
  }
}

function toResult(
  result: StandardSchemaV1.Result<unknown>,
  schema: StandardSchemaV1,
): SchemaResult<unknown> {
  if (!result.issues) return result;
  const issues = expandUnions({ issues: result.issues, schema }).map(({ keys, message }) => ({
    path: formatPath(keys),
    message,
  }));
  return { issues: withoutRepeats(issues) };
}
