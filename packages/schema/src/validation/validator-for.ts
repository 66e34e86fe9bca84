import { mustBe } from '@agentrig/internal/arguments';
import { ajvValidator } from './ajv-validator.js';
import { isStandardSchema } from './is-standard-schema.js';
import { standardValidator } from './standard-validator.js';
import type { Schema, ValidateOptions, Validator } from './types.js';

/** Held weakly, so a schema built per request takes its validators with it. */
const cache = /* @__PURE__ */ new WeakMap<object, Map<string, Validator>>();
const [ANYTHING, NOTHING] = [{}, { not: {} }];

/** The validator of any kind of schema, made on first use. Throws if the schema is broken. */
export function validatorFor(schema: Schema, options: ValidateOptions = {}): Validator {
  const owner = typeof schema === 'boolean' ? (schema ? ANYTHING : NOTHING) : schema;
  const { draft, formats = true } = options;
  if (typeof formats !== 'boolean') throw mustBe('formats', 'true or false', formats);
  const variant = formats ? (draft ?? '') : `${draft} without formats`;
  const known = cache.get(owner)?.get(variant);
  if (known) return known;
  const made = isStandardSchema(owner) ? standardValidator(owner) : ajvValidator(owner, options);
  cache.set(owner, (cache.get(owner) ?? new Map()).set(variant, made));
  return made;
}
