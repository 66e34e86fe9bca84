import { refuseRootUnion } from '../../schema/rewrite.js';
import { PLAIN_NAMES } from '../../write/options.js';
import { openaiSchema } from '../openai-chat/schema.js';
import type { ToolFormat } from '../wire-format.js';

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

  responseFormat: (schema, { name, strict = true }) => ({
    text: { format: { type: 'json_schema', name, schema: openaiSchema(schema, strict), strict } },
  }),
};
