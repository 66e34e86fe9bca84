import { asArray, asFields, type Fields } from '../../fields.js';
import { refuseRootUnion } from '../../schema/rewrite.js';
import { allSchemas, typesOf } from '../../schema/walk.js';
import { checkRequestLimit } from '../../write/options.js';
import type { ToolFormat } from '../wire-format.js';
import { anthropicSchema } from './schema.js';

export const tools: ToolFormat = {
  names: { pattern: /^[\w-]{1,128}$/, description: '1 to 128 letters, digits, "_" or "-"' },

  spec({ label, schema }, { strict }) {
    refuseRootUnion(schema);
    return strict
      ? { ...label, input_schema: checked(schema), strict }
      : { ...label, input_schema: schema };
  },

  list(specs) {
    const strictSchemas = specs
      .filter(({ strict }) => strict)
      .map((spec) => asFields(spec.input_schema));
    checkRequestLimit('strict tools', strictSchemas.length, 20);
    checkComplexity(strictSchemas);
    return specs;
  },

  results: (results) => [
    {
      role: 'user',
      content: results.map(({ id, content, isError }) => ({
        type: 'tool_result',
        tool_use_id: id,
        // A failure must say something.
        content: content || (isError ? 'Failed.' : ''),
        ...(isError && { is_error: true }),
      })),
    },
  ],

  responseFormat: (schema) => ({
    output_config: { format: { type: 'json_schema', schema: checked(schema) } },
  }),
};

function checked(schema: Fields): Fields {
  const converted = anthropicSchema(schema);
  checkComplexity([converted]);
  return converted;
}

function checkComplexity(roots: Fields[]): void {
  let optional = 0;
  let unions = 0;
  for (const { properties, required } of roots.flatMap(allSchemas)) {
    for (const [name, value] of Object.entries(asFields(properties))) {
      const property = asFields(value);
      if (!asArray(required).includes(name)) optional++;
      if (property.anyOf || typesOf(property).length > 1) unions++;
    }
  }
  checkRequestLimit('optional properties in strict schemas', optional, 24);
  checkRequestLimit('union-typed properties in strict schemas', unions, 16);
}
