import { isRecord } from '@agentrig/internal/unknown-values';
import { UnsupportedSchemaError } from '../errors.js';
import { asFields, type Fields } from '../fields.js';

const HOLDS_NAMED = /^(properties|patternProperties|\$defs|definitions)$/;
const HOLDS_SCHEMAS = /^(items|prefixItems|additionalProperties|anyOf|oneOf|allOf)$/;

/** A copy of `schema` with each direct subschema mapped. Names and constants are never keywords. */
export function mapChildren(
  schema: Fields,
  path: string,
  map: (child: Fields, path: string) => unknown,
): Fields {
  const visit = (child: unknown, at: string): unknown => {
    if (Array.isArray(child)) return child.map((item, index) => visit(item, `${at}/${index}`));
    if (child === true && at !== `${path}/additionalProperties`) return map({}, at);
    return isRecord(child) ? map(child, at) : child;
  };
  return mapValues(schema, (value, keyword) => {
    const at = `${path}/${keyword}`;
    if (HOLDS_NAMED.test(keyword))
      return mapValues(value, (child, name) => visit(child, `${at}/${name}`));
    return HOLDS_SCHEMAS.test(keyword) ? visit(value, at) : value;
  });
}

export function mapValues(fields: unknown, map: (value: unknown, key: string) => unknown): Fields {
  return Object.fromEntries(
    Object.entries(asFields(fields)).map(([key, value]) => [key, map(value, key)]),
  );
}

/** The schema and every schema inside it. References are not followed. */
export function allSchemas(root: Fields): Fields[] {
  const found = [root];
  for (const schema of found) mapChildren(schema, '', (child) => found.push(child));
  return found;
}

export function resolveRef(root: Fields, ref: unknown, path: string): Fields {
  const [start, ...steps] = String(ref).split('/');
  const target =
    start === '#'
      ? steps.reduce(step, root)
      : allSchemas(root).find(({ $anchor, $id }) => ref === `#${$anchor}` || ref === $id);
  if (isRecord(target)) return target;
  throw new UnsupportedSchemaError(`"${ref}" is not in this schema. Put it under $defs.`, path);
}

function step(parent: unknown, token: string): unknown {
  // A reference may lead through a list, such as `anyOf`, by its indexes.
  const fields: Fields = Array.isArray(parent)
    ? Object.fromEntries(parent.entries())
    : asFields(parent);
  const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
  // Generators differ on whether they escape the names in a reference.
  const own = Object.hasOwn(fields, key)
    ? key
    : Object.keys(fields).find((name) => encodeURIComponent(name) === key);
  return own === undefined ? undefined : fields[own];
}

export function typesOf(schema: Fields): unknown[] {
  return [schema.type ?? []].flat();
}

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
