import { invalidArgument } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { copyJsonSchema } from './json-schema.js';
import { converterOf, isStandardSchema } from './standard-schema.js';
import type { JsonSchema, Schema } from './types.js';

/**
 * The JSON Schema of what a model must write, as a fresh copy that the caller may change.
 * Throws a `TypeError` if it cannot be put as JSON Schema. Its keywords are not checked.
 *
 * @example
 * toJsonSchema(z.object({ city: z.string() })); // { type: 'object', properties: { city: … }, … }
 */
export function toJsonSchema(schema: Schema): JsonSchema {
  if (!isStandardSchema(schema)) return copyJsonSchema(schema);
  const { vendor } = schema['~standard'];
  const converter = converterOf(schema);
  if (!converter) {
    throw invalidArgument(`This ${vendor} schema cannot give a JSON Schema. ${adviceFor(vendor)}`);
  }
  try {
    return copyJsonSchema(converter.input({ target: 'draft-2020-12' }));
  } catch (cause) {
    const problem = describeThrown(cause);
    throw invalidArgument(`This ${vendor} schema cannot give a JSON Schema: ${problem}`, { cause });
  }
}

function adviceFor(vendor: string): string {
  if (vendor === 'valibot') {
    return "Wrap it in toStandardJsonSchema() from '@valibot/to-json-schema'.";
  }
  if (vendor === 'zod') return 'Use Zod 4.2 or later, or pass the result of z.toJSONSchema().';
  return 'Use a version that implements Standard JSON Schema, or pass a JSON Schema.';
}
