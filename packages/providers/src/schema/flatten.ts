import { UnsupportedSchemaError } from '../errors/unsupported-schema-error.js';
import { asArray, asFields, asList, type Fields } from '../fields.js';
import { resolveRef } from './walk.js';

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
