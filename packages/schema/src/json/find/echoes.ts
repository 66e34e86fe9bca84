import { isRecord } from '@agentrig/internal/unknown-values';
import type { JsonSchema } from '../../validation/types.js';
import { isContainer } from '../same-json.js';

const PLACEHOLDER =
  /^(?:<[^<>]+>|\.\.\.|…|str|string|number|int|integer|float|bool|boolean|\w+(?: ?\| ?\w+)+)$/;
const SCHEMA_KEYWORDS = ['$schema', 'properties', 'items', 'anyOf', 'oneOf', '$ref'];

/** Whether a value is the schema said back. A schema with no required key would accept it. */
export function isSchemaEcho(value: unknown, schema: JsonSchema | undefined): boolean {
  if (!schema || !isRecord(value) || value.type !== schema.type) return false;
  const declared = propertyNames(schema);
  const shared = SCHEMA_KEYWORDS.filter((keyword) => keyword in value && keyword in schema);
  if (shared.length === 0 || shared.some((keyword) => declared.includes(keyword))) return false;
  return propertyNames(value).every((name) => declared.includes(name));
}

/** Whether a value only shows a format, as `{"name": "<name>", "age": 0}` does. */
export function isTemplate(value: unknown): boolean {
  const strings = stringsIn(value);
  return strings.length > 0 && strings.every((text) => PLACEHOLDER.test(text));
}

export function propertyNames(schema: JsonSchema | undefined): string[] {
  return isRecord(schema?.properties) ? Object.keys(schema.properties) : [];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isContainer(value) ? Object.values(value).flatMap(stringsIn) : [];
}
