import { refuseRootUnion } from '../../schema/object-root.js';
import type { ResponseFormatWriter, ToolFormat } from '../../wire-format.js';
import { PLAIN_NAMES } from '../../write/limits.js';
import { openaiSchema } from '../openai-chat/schema.js';

export const tools: ToolFormat = {
  names: PLAIN_NAMES,

  // `strict` is always sent, because this API takes its absence for `true`.
  spec: ({ label, schema }, { strict = false }) => ({
    type: 'function',
    ...label,
    parameters: openaiSchema(refuseRootUnion(schema), strict),
    strict,
  }),

  list: (specs) => specs,

  results: (results) =>
    results.map(({ id, content }) => ({
      type: 'function_call_output',
      call_id: id,
      output: content,
    })),
};

export const responseFormat: ResponseFormatWriter = (schema, { name, strict = true }) => ({
  text: { format: { type: 'json_schema', name, schema: openaiSchema(schema, strict), strict } },
});
