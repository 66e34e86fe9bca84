import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { VALIDATE_OPTIONS } from '../option-names.js';
import { ajvValidator } from './ajv-validator.js';
import { requireSync } from './maybe-promise.js';
import { isStandardSchema, standardValidator } from './standard-schema.js';
import type { Issue, RegExpEngine, Schema, ValidateOptions, Validator } from './types.js';

/**
 * Returns every violation of a schema, or an empty list if the value is valid. A union reports the
 * violations of its closest branch. The value is never changed. A broken or asynchronous schema
 * throws a `TypeError`.
 *
 * Validators are cached by schema object, so do not modify a schema after using it. Remote
 * references are never fetched.
 *
 * JSON Schema is validated by ajv, which departs from the standard on:
 * - `$dynamicRef`;
 * - `unevaluatedItems` and `unevaluatedProperties` beside `contains`, nested `items` or a lone
 *   `if`;
 * - some references under a nested `$id`;
 * - an empty `enum`;
 * - keywords beside a draft-07 `$ref`, which it applies instead of ignoring.
 *
 * @example
 * validate({ properties: { total: { type: 'number' } } }, { total: '12' });
 * // [{ path: '$.total', message: 'expected number, got string' }]
 */
export function validate(schema: Schema, value: unknown, options: ValidateOptions = {}): Issue[] {
  checkOptionNames('validate', options, VALIDATE_OPTIONS);
  return requireSync(validatorFor(schema, options).check(value), 'check').issues ?? [];
}

/** Whether a value passes a schema as it stands. */
export function isValid(schema: Schema, value: unknown, options: ValidateOptions = {}): boolean {
  checkOptionNames('isValid', options, VALIDATE_OPTIONS);
  return !requireSync(validatorFor(schema, options).check(value), 'check').issues;
}

/** Held weakly, so a schema built per request takes its validators with it. */
type Cache = WeakMap<object, Map<string, Validator>>;
const builtInCache: Cache = /* @__PURE__ */ new WeakMap();
const engineCaches = /* @__PURE__ */ new WeakMap<RegExpEngine, Cache>();
const [ANYTHING, NOTHING] = [{}, { not: {} }];

/** The validator of any kind of schema, made on first use. Throws if the schema is broken. */
export function validatorFor(schema: Schema, options: ValidateOptions = {}): Validator {
  const owner = typeof schema === 'boolean' ? (schema ? ANYTHING : NOTHING) : schema;
  const { draft, formats = true } = options;
  if (typeof formats !== 'boolean') throw mustBe('formats', 'true or false', formats);
  const variant = formats ? (draft ?? '') : `${draft} without formats`;
  const cache = cacheFor(options.regExp);
  const known = cache.get(owner)?.get(variant);
  if (known) return known;
  const made = isStandardSchema(owner) ? standardValidator(owner) : ajvValidator(owner, options);
  cache.set(owner, (cache.get(owner) ?? new Map()).set(variant, made));
  return made;
}

function cacheFor(engine: RegExpEngine | undefined): Cache {
  if (engine === undefined) return builtInCache;
  checkFunction('regExp', engine);
  const cache = engineCaches.get(engine) ?? new WeakMap();
  engineCaches.set(engine, cache);
  return cache;
}
