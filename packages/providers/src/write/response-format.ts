import { responseFormatWriterOf } from '../formats/response-format-writer-of.js';
import { withJsonSchema } from '../schema/with-json-schema.js';
import type { Provider } from '../types.js';
import { checkOptions } from './check-options.js';
import { checkName, PLAIN_NAMES } from './limits.js';
import type { ResponseFormatOptions, SchemaSource } from './options.js';
import type { ResponseFormatFields } from './request-types.js';

/**
 * The request fields that ask for the provider's native structured output. Gemini's go in `config`
 * (the SDK) or `generationConfig` (REST). Every dialect loses constraints, so validate the answer.
 *
 * @example
 * await client.chat.completions.create({ model, messages, ...responseFormat('openai', Invoice) });
 */
export function responseFormat<P extends Provider>(
  provider: P,
  schema: SchemaSource,
  options: ResponseFormatOptions = {},
): ResponseFormatFields<P> {
  const write = responseFormatWriterOf(provider);
  checkOptions('responseFormat', options, 'name');
  const { name = 'response' } = options;
  checkName('name', name, PLAIN_NAMES);
  return withJsonSchema(schema, `The response schema for '${provider}'`, (json) =>
    write(json, { ...options, name }),
  ) as ResponseFormatFields<P>;
}
