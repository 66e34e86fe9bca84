import { UnsupportedSchemaError } from '../errors/unsupported-schema-error.js';
import type { Fields } from '../fields.js';
import { flatten } from './flatten.js';
import { mapChildren } from './walk.js';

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
