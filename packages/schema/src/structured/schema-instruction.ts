import { toJsonSchema } from '../validation/to-json-schema.js';
import type { Schema } from '../validation/types.js';

/**
 * Text for a prompt that asks for JSON in the shape of a schema.
 *
 * @example
 * const messages = [{ role: 'user', content: `${question}\n\n${schemaInstruction(schema)}` }];
 */
export function schemaInstruction(schema: Schema): string {
  const { $schema: _dialect, ...shown } = toJsonSchema(schema);
  return [
    'Reply with one JSON value that matches this JSON Schema:',
    JSON.stringify(shown),
    'Write only the value: no prose, no code fence, and not the schema itself.',
  ].join('\n');
}
