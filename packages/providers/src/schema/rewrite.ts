// The steps from which each format rewrites a JSON Schema into the dialect that it accepts.

import { UnsupportedSchemaError } from '../errors.js';
import { asArray, asFields, asList, type Fields } from '../fields.js';
import { mapChildren, resolveRef, typesOf } from './walk.js';

/** Keywords that describe a value, or hold definitions, without constraining it. */
export const ANNOTATION =
  /^(title|description|default|examples?|deprecated|readOnly|writeOnly|discriminator|definitions|\$(defs|schema|id|comment)|x-.*)$/;

/** One schema for `$ref`, `allOf` and the keywords beside them. Subschemas stay as they are. */
export function flatten(schema: Fields, root: Fields, path: string, seen: Fields[] = []): Fields {
  if (seen.includes(schema)) throw new UnsupportedSchemaError('it is defined as itself.', path);
  const { $ref, allOf, ...own } = schema;
  const parts = [...($ref === undefined ? [] : [resolveRef(root, $ref, path)]), ...asList(allOf)];
  return parts.reduce(
    (merged, part) => merge(merged, flatten(part, root, path, [...seen, schema]), path),
    own,
  );
}

/** A schema that demands what both do. The first one's annotations win. */
export function merge(first: Fields, second: Fields, path: string): Fields {
  const merged = combine(
    first,
    second,
    path,
    (key) => ANNOTATION.test(key) || key === 'properties' || key === 'required',
  );
  if (first.properties && second.properties) {
    merged.properties = combine(
      asFields(first.properties),
      asFields(second.properties),
      `${path}/properties`,
      () => false,
    );
  }
  if (first.required && second.required) {
    merged.required = [...new Set([...asArray(first.required), ...asArray(second.required)])];
  }
  return merged;
}

function combine(
  first: Fields,
  second: Fields,
  path: string,
  mayDiffer: (key: string) => boolean,
): Fields {
  for (const [key, value] of Object.entries(second)) {
    if (!Object.hasOwn(first, key) || mayDiffer(key)) continue;
    if (JSON.stringify(first[key]) !== JSON.stringify(value)) {
      throw new UnsupportedSchemaError(
        `its parts disagree on "${key}". Write them as one schema.`,
        path,
      );
    }
  }
  return { ...first, ...second, ...first };
}

/** Shared definitions can double the size at every level. No model reads this many. */
const MAX_SCHEMAS = 20_000;

interface Inlining {
  /** Rewrites each schema, after those inside it. */
  convert(schema: Fields, path: string): Fields;
  /** What stands in for a schema inside itself. */
  onRecursion(schema: Fields, path: string): Fields;
}

/** For dialects with no `$ref` or `allOf`. */
export function inlineRefs(root: Fields, { convert, onRecursion }: Inlining): Fields {
  let written = 0;

  function inline(schema: Fields, path: string, outer: Fields[]): Fields {
    if (++written > MAX_SCHEMAS) {
      throw new UnsupportedSchemaError('it is too large with its references written out.');
    }
    const { $defs, definitions, ...flat } = flatten(schema, root, path);
    if (outer.includes(schema)) return onRecursion(flat, path);
    return convert(
      mapChildren(flat, path, (child, at) => inline(child, at, [...outer, schema])),
      path,
    );
  }

  return inline(root, '#', []);
}

/** Providers look for `type: 'object'` on the root itself, not behind `$ref` or `allOf`. */
export function objectRoot(schema: Fields): Fields {
  const root = flatten(schema, schema, '#');
  if (root.type === undefined && (root.anyOf || root.oneOf)) return root;
  if (root.type === undefined ? !root.items : typesOf(root).includes('object')) {
    return { ...root, type: 'object' };
  }
  throw notAnObject(JSON.stringify(root.type ?? 'array'));
}

/** Most providers also refuse an object that is one of several. */
export function refuseRootUnion(root: Fields): Fields {
  const keyword = ['anyOf', 'oneOf', 'enum', 'const'].find((keyword) => keyword in root);
  if (keyword) throw notAnObject(keyword);
  return root;
}

function notAnObject(found: string): UnsupportedSchemaError {
  return new UnsupportedSchemaError(
    `the root must be an object, not ${found}. Wrap it in a property.`,
  );
}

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
