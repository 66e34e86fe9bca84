import { UnsupportedSchemaError } from '../errors/unsupported-schema-error.js';
import type { Fields } from '../fields.js';
import { flatten } from './flatten.js';
import { typesOf } from './walk.js';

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
