import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { compilePattern } from '../validation/compile-pattern.js';
import { followPointer, pointersOf } from '../validation/json-pointer.js';
import type { JsonSchema } from '../validation/types.js';

/** The types that a schema allows by its own keywords, or nothing if it does not say. */
export function typesOf(schema: JsonSchema): unknown[] | undefined {
  if (schema.type === undefined) return undefined;
  return [schema.type, schema.nullable === true ? 'null' : []].flat();
}

export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  if ('const' in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

export function listAt(schema: JsonSchema, keyword: string): unknown[] {
  const list = schema[keyword];
  return Array.isArray(list) ? list : [];
}

export function itemSchema(schema: JsonSchema, index: number): unknown {
  if (Array.isArray(schema.items)) return schema.items[index] ?? schema.additionalItems;
  return listAt(schema, 'prefixItems')[index] ?? schema.items;
}

export function declares({ properties }: JsonSchema, key: string): boolean {
  return isRecord(properties) && Object.hasOwn(properties, key);
}

export function propertySchema(schema: JsonSchema, key: string): unknown {
  if (declares(schema, key)) return readProperty(schema.properties, key);
  const patterns = Object.entries(schema.patternProperties ?? {});
  const matching = patterns.find(([pattern]) => compilePattern(pattern, 'u').test(key));
  return matching ? matching[1] : schema.additionalProperties;
}

/** The target of a `$ref` in the same document: a pointer, an anchor or an `$id`. */
export function resolveReference(root: JsonSchema, reference: string): unknown {
  const [base = '', fragment = ''] = reference.split('#');
  const find = (keyword: string, name: string): unknown =>
    [...pointersOf(root).keys()].find((node) => readProperty(node, keyword) === name);
  if (fragment !== '' && !fragment.startsWith('/')) {
    return find('$anchor', fragment) ?? find('$id', reference);
  }
  return followPointer(base === '' ? root : find('$id', base), decodeURIComponent(fragment)).value;
}
