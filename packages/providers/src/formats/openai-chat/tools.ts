import { refuseRootUnion } from '../../schema/rewrite.js';
import { checkRequestLimit, PLAIN_NAMES } from '../../write/options.js';
import type { ToolFormat } from '../wire-format.js';
import { openaiSchema } from './schema.js';

export const tools: ToolFormat = {
  names: PLAIN_NAMES,

  spec: ({ label, schema }, { strict = false }) => ({
    type: 'function',
    function: {
      ...label,
      parameters: openaiSchema(refuseRootUnion(schema), strict),
      // Some compatible vendors refuse the field, whatever its value.
      ...(strict && { strict }),
    },
  }),

  list(specs) {
    checkRequestLimit('tools', specs.length, 128);
    return specs;
  },

  results: (results) =>
    results.map(({ id, content }) => ({ role: 'tool', tool_call_id: id, content })),

  responseFormat: (schema, { name, strict = true }) => ({
    response_format: {
      type: 'json_schema',
      json_schema: { name, schema: openaiSchema(schema, strict), strict },
    },
  }),
};
