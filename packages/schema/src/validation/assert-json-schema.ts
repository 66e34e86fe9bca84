import type { Ajv } from 'ajv';
import { brokenSchema } from './copy-json-schema.js';
import { createAjv } from './create-ajv.js';
import { formatPath } from './format-path.js';
import { followPointer } from './json-pointer.js';
import type { JsonSchema, JsonSchemaDraft } from './types.js';

/** Compiling a meta-schema is slow, so it is done once. These never hold a user's schema. */
const metaValidators: Partial<Record<JsonSchemaDraft, Ajv>> = {};

/** Throws unless the schema, which must not have a `$schema`, follows its draft's meta-schema. */
export function assertJsonSchema(schema: JsonSchema, draft: JsonSchemaDraft): void {
  metaValidators[draft] ??= createAjv(draft, false);
  const ajv = metaValidators[draft];
  if (ajv.validateSchema(schema)) return;
  const [first] = ajv.errors ?? [];
  const path = formatPath(followPointer(schema, first?.instancePath ?? '').keys);
  const allowed = first?.params.allowedValues?.join(', ');
  throw brokenSchema(`${path} ${allowed ? `must be one of ${allowed}` : first?.message}.`);
}
