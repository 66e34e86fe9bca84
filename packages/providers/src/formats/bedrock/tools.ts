import { refuseRootUnion } from '../../schema/rewrite.js';
import { PLAIN_NAMES } from '../../write/options.js';
import { anthropicSchema } from '../anthropic/schema.js';
import type { ToolFormat } from '../wire-format.js';

export const tools: ToolFormat = {
  names: PLAIN_NAMES,

  spec({ label, schema }, { strict }) {
    refuseRootUnion(schema);
    const json = strict ? anthropicSchema(schema) : schema;
    return { toolSpec: { ...label, inputSchema: { json }, ...(strict && { strict }) } };
  },

  list: (specs) => specs,

  results: (results, { model = '' }) => [
    {
      role: 'user',
      content: results.map(({ id, content, isError }) => ({
        toolResult: {
          toolUseId: id,
          // Every model takes text unless it is blank, while `json` must be an object.
          content: [{ text: content.trim() === '' ? JSON.stringify(content) : content }],
          ...(isError && /claude|nova/i.test(model) && { status: 'error' }),
        },
      })),
    },
  ],

  responseFormat: (schema, { name }) => ({
    outputConfig: {
      textFormat: {
        type: 'json_schema',
        structure: { jsonSchema: { name, schema: JSON.stringify(anthropicSchema(schema)) } },
      },
    },
  }),
};
