import { type Fields, present } from '../../fields.js';
import { providersOwnId } from '../../read/call-id.js';
import { inlineRefs } from '../../schema/inline-refs.js';
import { constAsEnum, oneOfAsAnyOf } from '../../schema/keywords.js';
import { refuseRootUnion } from '../../schema/object-root.js';
import type { ResponseFormatWriter, ToolFormat } from '../../wire-format.js';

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
};

export const responseFormat: ResponseFormatWriter = (schema) => ({ format: schema });

/** The server silently drops `$ref`, `allOf`, `oneOf` and `const`, and the model never sees them. */
function toParameters(root: Fields): Fields {
  return inlineRefs(root, {
    convert: (schema, path) => constAsEnum(oneOfAsAnyOf(schema, path)),
    onRecursion: ({ type, description }) => present({ type, description }),
  });
}
