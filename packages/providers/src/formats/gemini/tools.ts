import { UnsupportedSchemaError } from '../../errors.js';
import { asFields, type Fields, present, tryParse } from '../../fields.js';
import { parsesLossily, providersOwnId } from '../../read/tool-calls.js';
import { refuseRootUnion } from '../../schema/rewrite.js';
import type { ToolCallResult } from '../../types.js';
import { checkRequestLimit } from '../../write/options.js';
import type { ToolFormat } from '../wire-format.js';
import { geminiJsonSchema } from './json-schema.js';
import { geminiOpenApiSchema } from './openapi-schema.js';

export const tools: ToolFormat = {
  names: {
    pattern: /^[A-Za-z_][\w.:-]{0,127}$/,
    description: 'a letter or "_", then up to 127 letters, digits, "_", ".", ":" or "-"',
  },

  spec({ label, schema }, { geminiDialect }) {
    if (geminiDialect !== 'openapi') {
      return { ...label, parametersJsonSchema: geminiJsonSchema({ type: 'object', ...schema }) };
    }
    const names = Object.keys(asFields(refuseRootUnion(schema).properties));
    const badName = names.find((name) => !/^[A-Za-z_]\w{0,63}$/.test(name));
    if (badName !== undefined) {
      const problem = 'a name must be a letter or "_", then up to 63 letters, digits or "_".';
      throw new UnsupportedSchemaError(problem, `#/properties/${badName}`);
    }
    // An object with no properties is refused, so a tool without arguments has no `parameters`.
    if (names.length === 0 && !schema.additionalProperties) return label;
    return { ...label, parameters: geminiOpenApiSchema(schema) };
  },

  list(specs) {
    checkRequestLimit('tools', specs.length, 512);
    return specs.length > 0 ? [{ functionDeclarations: specs }] : [];
  },

  results: (results) => [{ role: 'user', parts: results.map(toPart) }],

  responseFormat: (schema, { geminiDialect }) => ({
    responseMimeType: 'application/json',
    ...(geminiDialect === 'openapi'
      ? { responseSchema: geminiOpenApiSchema(schema) }
      : { responseJsonSchema: geminiJsonSchema(schema) }),
  }),
};

function toPart({ id, name, content, isError }: ToolCallResult): Fields {
  const value = toValue(content);
  const isWrapped = Object.keys(asFields(value)).join() === 'error';
  const response = isError ? (isWrapped ? value : { error: value }) : { output: value };
  return { functionResponse: present({ id: providersOwnId(id), name, response }) };
}

/** JSON stays text if parsing would change it, or if Gemini would take a `$ref` for an attachment. */
function toValue(content: string): unknown {
  const value = tryParse(content);
  return value === undefined || content.includes('"$ref"') || parsesLossily(content)
    ? content
    : value;
}
