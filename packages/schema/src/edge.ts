import { checkFunction, checkOptionNames } from '@agentrig/internal/arguments';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { interpret } from './edge/interpret.js';
import { VALIDATE_OPTIONS } from './option-names.js';
import { copyJsonSchema } from './validation/json-schema.js';
import { ENGINE, type WithEngine } from './validation/patterns.js';
import type { Schema, ValidateOptions } from './validation/types.js';

/** A JSON Schema in the form of a Standard Schema. */
export type EdgeSchema<Value = unknown> = StandardSchemaV1<Value> & StandardJSONSchemaV1<Value>;

/**
 * Makes a JSON Schema usable where `new Function` is banned, as on Cloudflare Workers or under a
 * strict content security policy. The result is accepted wherever a schema is. `Value` is the type
 * that you declare for it, and is not checked against the schema.
 *
 * A broken schema throws a `TypeError`. So do `$dynamicRef`, a reference to a meta-schema and a
 * pattern that is invalid under the Unicode flag. It validates only JSON values, so `undefined`
 * throws.
 *
 * @example
 * const city = edgeSchema<{ name: string }>({ type: 'object', required: ['name'] });
 * parseJson(reply, { schema: city }).name;
 */
export function edgeSchema<Value = unknown>(
  schema: Exclude<Schema, StandardSchemaV1>,
  options: ValidateOptions = {},
): EdgeSchema<Value> {
  checkOptionNames('edgeSchema', options, VALIDATE_OPTIONS);
  checkFunction('regExp', options.regExp);
  const document = copyJsonSchema(schema);
  const findIssues = interpret(document, options);
  const describe = (): Record<string, unknown> => copyJsonSchema(document);
  const engine: WithEngine = { [ENGINE]: options.regExp };
  return {
    '~standard': {
      version: 1,
      vendor: 'agentrig',
      ...engine,
      validate(value) {
        const issues = findIssues(value);
        return issues.length > 0 ? { issues } : { value: value as Value };
      },
      jsonSchema: { input: describe, output: describe },
    },
  };
}
