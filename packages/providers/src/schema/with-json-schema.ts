import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import { UnsupportedSchemaError } from '../errors/unsupported-schema-error.js';
import { asFields, type Fields } from '../fields.js';

/** Gives `use` a private copy of the JSON Schema, and names `subject` in whatever is wrong with it. */
export function withJsonSchema(
  source: unknown,
  subject: string,
  use: (schema: Fields) => Fields,
): Fields {
  const schema = toJsonSchema(source, subject);
  try {
    return use(schema);
  } catch (error) {
    const found = UnsupportedSchemaError.find(error);
    throw found ? new UnsupportedSchemaError(found.problem, found.path, subject) : error;
  }
}

function toJsonSchema(source: unknown, subject: string): Fields {
  // ArkType's schemas are functions.
  const standard: unknown = Object(source)['~standard'];
  if (!standard && !isRecord(source)) throw mustBe(subject, 'a schema object', source);
  try {
    return JSON.parse(
      JSON.stringify(standard && !isPlainJson(source) ? convert(standard) : source),
    );
  } catch (cause) {
    throw invalidArgument(`${subject} has no JSON Schema: ${describeThrown(cause)}`, { cause });
  }
}

/** `z.toJSONSchema` hides a `~standard` on its result, which the caller may have edited since. */
function isPlainJson(source: unknown): boolean {
  return isRecord(source) && Object.hasOwn(source, '$schema');
}

function convert(standard: unknown): unknown {
  const converter = asFields(asFields(standard).jsonSchema);
  // The model writes the schema's input, where a property with a default is optional.
  if (typeof converter.input === 'function') return converter.input({ target: 'draft-2020-12' });
  throw new Error("it lacks ~standard.jsonSchema. Convert it with its library's own function.");
}
