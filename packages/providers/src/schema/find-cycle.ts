import type { Fields } from '../fields.js';
import { mapChildren, resolveRef } from './walk.js';

/** The path of a reference that leads back to itself. `follow` limits which subschemas count. */
export function findCycle(
  root: Fields,
  follow: (schema: Fields) => Fields = (schema) => schema,
  start: Fields = root,
): string | undefined {
  const states = new Map<Fields, 'open' | 'closed'>();
  let found: string | undefined;

  function visit(schema: Fields, path: string): void {
    if (states.get(schema) === 'open') found ??= path;
    if (states.has(schema)) return;
    states.set(schema, 'open');
    const { $ref, $defs, definitions, ...rest } = schema;
    if ($ref !== undefined) visit(resolveRef(root, $ref, path), String($ref));
    mapChildren(follow(rest), path, visit);
    states.set(schema, 'closed');
  }

  visit(start, '#');
  return found;
}
