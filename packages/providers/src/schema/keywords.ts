import { UnsupportedSchemaError } from '../errors/unsupported-schema-error.js';
import { asArray, type Fields } from '../fields.js';
import { ANNOTATION } from './flatten.js';

/** Keeps what the dialect accepts. Other constraints move to the description, for the model to read. */
export function keepKeywords(
  schema: Fields,
  accepts: (keyword: string, value: unknown) => boolean,
): Fields {
  const kept: [string, unknown][] = [];
  const notes: string[] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (accepts(keyword, value)) kept.push([keyword, value]);
    else if (isWorthSaying(keyword, value)) notes.push(`${keyword}: ${JSON.stringify(value)}`);
  }
  if (notes.length > 0) {
    kept.push(['description', `${schema.description ?? ''} (${notes.join(', ')})`.trimStart()]);
  }
  return Object.fromEntries(kept);
}

function isWorthSaying(keyword: string, value: unknown): boolean {
  // Zod bounds every integer by the safe range, which tells the model nothing.
  if (value === false || (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER))
    return false;
  return keyword === 'default' || !(ANNOTATION.test(keyword) || keyword.startsWith('$'));
}

/** Local validation still holds the value to exactly one branch. */
export function oneOfAsAnyOf(schema: Fields, path: string): Fields {
  const { oneOf, ...rest } = schema;
  if (oneOf && rest.anyOf)
    throw new UnsupportedSchemaError('"oneOf" is beside "anyOf". Keep one.', path);
  return oneOf ? { ...rest, anyOf: oneOf } : schema;
}

export function constAsEnum(schema: Fields): Fields {
  const { const: only, ...rest } = schema;
  return 'const' in schema ? { ...rest, enum: [only] } : schema;
}

/** Adds the `type` that the other keywords imply, since providers infer none. */
export function withType(schema: Fields): Fields {
  if (schema.type !== undefined) return schema;
  if (schema.properties) return { type: 'object', ...schema };
  if (schema.items) return { type: 'array', ...schema };
  const values = 'const' in schema ? [schema.const] : asArray(schema.enum);
  const types = [...new Set(values.map(typeOf))];
  return types.length > 0 ? { type: types.length > 1 ? types : types[0], ...schema } : schema;
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
