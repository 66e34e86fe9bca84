import type { JsonSchema } from './types.js';

export const DRAFT7_ID = 'http://json-schema.org/draft-07/schema';

function defined(name: string): JsonSchema {
  return { $ref: `#/definitions/${name}` };
}

function draft7MetaSchema(): JsonSchema {
  const schema = { $ref: '#' };
  const byName = { type: 'object', additionalProperties: schema };
  const set = { type: 'array', minItems: 1, uniqueItems: true };
  return {
    $id: `${DRAFT7_ID}#`,
    // A schema may refer to these by name.
    definitions: {
      schemaArray: { type: 'array', minItems: 1, items: schema },
      nonNegativeInteger: { type: 'integer', minimum: 0 },
      nonNegativeIntegerDefault0: { allOf: [defined('nonNegativeInteger'), {}] },
      simpleTypes: { enum: ['array', 'boolean', 'integer', 'null', 'number', 'object', 'string'] },
      stringArray: { type: 'array', items: { type: 'string' }, uniqueItems: true },
    },
    type: ['object', 'boolean'],
    properties: {
      ...each('$id $ref', { type: 'string', format: 'uri-reference' }),
      ...each('$comment title description format contentMediaType contentEncoding', {
        type: 'string',
      }),
      ...each('default const', true),
      ...each('readOnly uniqueItems', { type: 'boolean' }),
      ...each('minimum maximum exclusiveMinimum exclusiveMaximum', { type: 'number' }),
      ...each('maxLength maxItems maxProperties', defined('nonNegativeInteger')),
      ...each('minLength minItems minProperties', defined('nonNegativeIntegerDefault0')),
      ...each('not if then else contains propertyNames', schema),
      ...each('additionalItems additionalProperties', schema),
      ...each('allOf anyOf oneOf', defined('schemaArray')),
      ...each('definitions properties', byName),
      $schema: { type: 'string', format: 'uri' },
      examples: { type: 'array', items: true },
      multipleOf: { type: 'number', exclusiveMinimum: 0 },
      pattern: { type: 'string', format: 'regex' },
      items: { anyOf: [schema, defined('schemaArray')] },
      required: defined('stringArray'),
      patternProperties: { ...byName, propertyNames: { format: 'regex' } },
      dependencies: {
        ...byName,
        additionalProperties: { anyOf: [schema, defined('stringArray')] },
      },
      enum: { ...set, items: true },
      type: { anyOf: [defined('simpleTypes'), { ...set, items: defined('simpleTypes') }] },
    },
  };
}

/**
 * The rules of JSON Schema's draft-07 meta-schema. ajv has it only as a JSON file, which runtimes
 * and bundlers do not import alike. A test holds the two equal.
 */
export const DRAFT7_META_SCHEMA = /* @__PURE__ */ draft7MetaSchema();

function edgeMetaSchema(): JsonSchema {
  const schema = { $ref: '#' };
  const schemas = { type: 'array', minItems: 1, items: schema };
  const type = { enum: ['array', 'boolean', 'integer', 'null', 'number', 'object', 'string'] };
  return {
    type: ['object', 'boolean'],
    properties: {
      ...each('not if then else contains propertyNames additionalItems unevaluatedItems', schema),
      ...each('additionalProperties unevaluatedProperties', schema),
      ...each('allOf anyOf oneOf prefixItems', schemas),
      ...each('properties patternProperties dependentSchemas definitions $defs', {
        type: 'object',
        additionalProperties: schema,
      }),
      ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', { type: 'number' }),
      ...each('minLength maxLength minItems maxItems minProperties maxProperties', {
        type: 'integer',
        minimum: 0,
      }),
      ...each('$ref $id pattern format', { type: 'string' }),
      type: { anyOf: [type, { type: 'array', items: type }] },
      items: { anyOf: [schema, schemas] },
      required: { type: 'array', items: { type: 'string' } },
      enum: { type: 'array' },
    },
  };
}

/** The shape of the keywords that `edgeSchema` reads, in both drafts. Its interpreter checks none. */
export const EDGE_META_SCHEMA = /* @__PURE__ */ edgeMetaSchema();

/** Part of a meta-schema's `properties`: one schema for several keywords, given with spaces between. */
function each(keywords: string, schema: JsonSchema | true): JsonSchema {
  return Object.fromEntries(keywords.split(' ').map((keyword) => [keyword, schema]));
}
