import { UnsupportedSchemaError } from '../../errors.js';
import { asArray, asFields, type Fields } from '../../fields.js';
import { constAsEnum } from '../../schema/rewrite.js';
import { allSchemas, findCycle, mapChildren } from '../../schema/walk.js';

/** For `parametersJsonSchema` and `responseJsonSchema`, which take nearly any schema. */
export function geminiJsonSchema(root: Fields): Fields {
  const { $schema, ...schema } = root;
  // Following every reference finds those that lead nowhere.
  const isRecursive = findCycle(schema) !== undefined;
  const starts = isRecursive ? allSchemas(schema).filter(({ $ref }) => $ref) : [];
  for (const { $ref } of starts) {
    const cycle = findCycle(schema, unavoidable, { $ref });
    if (cycle) {
      throw new UnsupportedSchemaError(
        'it recurs through a required property. Make that optional.',
        cycle,
      );
    }
  }
  return convert(schema);
}

/** The parts of a schema that every value has: neither optional nor in a list that may be empty. */
function unavoidable({ items, additionalProperties, properties, ...rest }: Fields): Fields {
  const required = Object.entries(asFields(properties)).filter(([name]) =>
    asArray(rest.required).includes(name),
  );
  return {
    ...rest,
    properties: Object.fromEntries(required),
    items: rest.minItems ? items : undefined,
  };
}

function convert(source: Fields): Fields {
  const schema = mapChildren(constAsEnum(source), '', convert);
  const { $ref, ...beside } = schema;
  if ($ref === undefined || Object.keys(beside).every((key) => key.startsWith('$'))) return schema;
  // Only keywords that start with `$` may stand beside a reference.
  return { ...beside, anyOf: [{ $ref }] };
}
