import { readProperty } from '@agentrig/internal/unknown-values';
import type { StandardSchemaV1 } from '@standard-schema/spec';

/** Goes by the `~standard` property alone, since an ArkType schema is a function. */
export function isStandardSchema(value: unknown): value is StandardSchemaV1 {
  return typeof readProperty(readProperty(value, '~standard'), 'validate') === 'function';
}
