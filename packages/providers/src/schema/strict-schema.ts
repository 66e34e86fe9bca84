import { UnsupportedSchemaError } from '../errors.js';
import { asArray, asFields, asList, type Fields } from '../fields.js';
import { ANNOTATION, flatten, keepKeywords, merge, oneOfAsAnyOf, withType } from './rewrite.js';
import { mapChildren, resolveRef, typesOf } from './walk.js';

const STRUCTURE =
  /^(type|title|description|enum|const|properties|required|additionalProperties|items|anyOf)$/;
/** These decide a value's shape, so that without them the model would be held to a wrong one. */
const INEXPRESSIBLE =
  /^(not|if|prefixItems|patternProperties|dependen.*|\$(dynamic|recursive)Ref)$/;
/** Every definition is kept under one key at the root, the only place that all providers look. */
const DEFINITION = /^#\/(?:\$defs|definitions)\/([\w.-]+)$/;
const MAX_DEPTH = 64;

interface StrictDialect {
  /** Whether the provider enforces this constraint. */
  enforces(keyword: string, value: unknown): boolean;
  /** Rewrites each closed object, after the schemas inside it. */
  finishObject?(schema: Fields): Fields;
}

/** What the strict modes share: closed objects, typed values, `anyOf` alone, references to `$defs`. */
export function strictSchema(root: Fields, dialect: StrictDialect): Fields {
  const names = new Map<Fields, string>();

  function reference(ref: unknown, path: string): string {
    const target = resolveRef(root, ref, path);
    if (target === root) return '#';
    let name = names.get(target);
    if (name === undefined) {
      name = DEFINITION.exec(String(ref))?.[1] ?? 'schema';
      while ([...names.values()].includes(name)) name += names.size;
      names.set(target, name);
    }
    return `#/$defs/${name}`;
  }

  function convert(source: Fields, path: string, depth: number): Fields {
    if (depth > MAX_DEPTH) throw refusal('nesting this deep', path);
    const { $ref, ...beside } = source;
    if (
      $ref !== undefined &&
      Object.keys(beside).every((key) => ANNOTATION.test(key)) &&
      source !== root
    ) {
      const bare = { $ref: reference($ref, path) };
      return beside.description ? { description: beside.description, anyOf: [bare] } : bare;
    }
    const schema = keepKeywords(
      simplify(flatten(source, root, path), root, path),
      (keyword, value) => STRUCTURE.test(keyword) || dialect.enforces(keyword, value),
    );
    const isObject = typesOf(schema).includes('object');
    const converted = mapChildren(isObject ? close(schema, path) : schema, path, (child, at) =>
      convert(child, at, depth + 1),
    );
    return (isObject && dialect.finishObject?.(converted)) || converted;
  }

  const converted = convert(root, '#', 0);
  const definitions: [string, Fields][] = [];
  // Converting a definition may name more of them, which this loop then reaches.
  for (const [target, name] of names)
    definitions.push([name, convert(target, `#/$defs/${name}`, 0)]);
  return names.size > 0 ? { ...converted, $defs: Object.fromEntries(definitions) } : converted;
}

function simplify(source: Fields, root: Fields, path: string): Fields {
  const { nullable, anyOf, ...schema } = oneOfAsAnyOf(source, path);
  const keyword = Object.keys(schema).find((key) => INEXPRESSIBLE.test(key));
  if (keyword) throw refusal(`"${keyword}"`, path);
  if (nullable) return { anyOf: [{ ...source, nullable: false }, { type: 'null' }] };
  if (anyOf) return distribute(schema, asList(anyOf), root, path);

  const typed = withType(schema);
  if (typed.type === undefined) throw refusal('a value of any type', path);
  if (typesOf(typed).includes('array') && (!typed.items || Array.isArray(typed.items))) {
    throw refusal('an array without one schema for its "items"', path);
  }
  return typed;
}

/** Constraints beside `anyOf` are refused, so each branch gets them. */
function distribute(schema: Fields, branches: Fields[], root: Fields, path: string): Fields {
  const entries = Object.entries(schema);
  const shared = entries.filter(([keyword]) => !ANNOTATION.test(keyword));
  return {
    ...Object.fromEntries(entries.filter((entry) => !shared.includes(entry))),
    anyOf: branches.map((branch) =>
      shared.length > 0
        ? merge(flatten(branch, root, path), Object.fromEntries(shared), path)
        : branch,
    ),
  };
}

function close(schema: Fields, path: string): Fields {
  const isOpen = schema.additionalProperties ?? !schema.properties;
  if (isOpen) throw refusal('an object with free-form keys ("additionalProperties")', path);
  const properties = asFields(schema.properties);
  const banned = Object.keys(properties).find((name) => properties[name] === false);
  if (banned !== undefined)
    throw refusal('a property with no value', `${path}/properties/${banned}`);
  const missing = asArray(schema.required).find((name) => !Object.hasOwn(properties, String(name)));
  if (missing !== undefined)
    throw refusal(`"${missing}" in "required" but not in "properties"`, path);
  return { ...schema, properties, additionalProperties: false };
}

export function refusal(what: string, path?: string): UnsupportedSchemaError {
  return new UnsupportedSchemaError(
    `strict mode does not allow ${what}. Change the schema, or do without strict mode.`,
    path,
  );
}
