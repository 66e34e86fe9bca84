import { type Fields, present } from '../../fields.js';
import { providersOwnId } from '../../read/tool-calls.js';
import { constAsEnum, inlineRefs, oneOfAsAnyOf, refuseRootUnion } from '../../schema/rewrite.js';
import type { ToolFormat } from '../wire-format.js';

export const tools: ToolFormat = {
  spec: ({ label, schema }) => ({
    type: 'function',
    function: { ...label, parameters: toParameters(refuseRootUnion(schema)) },
  }),

  list: (specs) => specs,

  results: (results) =>
    results.map(({ id, name, content }) =>
      present({ role: 'tool', content, tool_name: name, tool_call_id: providersOwnId(id) }),
    ),

  responseFormat: (schema) => ({ format: schema }),
};

/** The server silently drops `$ref`, `allOf`, `oneOf` and `const`, and the model never sees them. */
function toParameters(root: Fields): Fields {
  return inlineRefs(root, {
    convert: (schema, path) => constAsEnum(oneOfAsAnyOf(schema, path)),
    onRecursion: ({ type, description }) => present({ type, description }),
  });
}
