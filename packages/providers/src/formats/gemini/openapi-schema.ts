import { UnsupportedSchemaError } from '../../errors.js';
import { asArray, asList, type Fields } from '../../fields.js';
import {
  constAsEnum,
  inlineRefs,
  keepKeywords,
  oneOfAsAnyOf,
  withType,
} from '../../schema/rewrite.js';
import { typesOf } from '../../schema/walk.js';

const KEYWORD =
  /^(title|description|nullable|items|properties|required|anyOf|default|example|pattern|propertyOrdering|m(in|ax)(imum|Items|Length|Properties))$/;
const FORMAT = /^(date-time|enum|float|double|int32|int64)$/;

/** For `parameters` and `responseSchema`, which take a subset of OpenAPI 3.0. */
export function geminiOpenApiSchema(root: Fields): Fields {
  return inlineRefs(root, {
    convert,
    onRecursion(_, path) {
      throw refusal('recursion', path);
    },
  });
}

function convert(source: Fields, path: string): Fields {
  const { type, ...rest } = withType(constAsEnum(oneOfAsAnyOf(source, path)));
  const types = typesOf({ type }).filter((name) => name !== 'null');
  const branches = asList(rest.anyOf).filter((branch) => branch.type !== 'NULL');
  if (type === 'null') return { type: 'NULL' };
  if (rest.prefixItems || Array.isArray(rest.items)) throw refusal('a tuple', path);
  if (types.length === 0 && branches.length === 0) throw refusal('a value of any type', path);
  if (types.includes('array') && !rest.items) throw refusal('an array without "items"', path);
  if (types.includes('object') && !rest.properties) {
    throw refusal('an object without "properties"', path);
  }
  if (types.length > 1 && (rest.items || rest.properties)) {
    throw refusal('an array or object in a list of types', path);
  }

  const isNullable =
    typesOf({ type }).includes('null') || branches.length < asList(rest.anyOf).length;
  if (rest.enum) rest.enum = asArray(rest.enum).filter((value) => value !== null);
  const { anyOf, ...schema } = keepKeywords(rest, accepts);
  const named = types.map((name) => ({ type: String(name).toUpperCase() }));
  const options = branches.length > 0 ? branches : named;
  return {
    ...(options.length > 1 ? { anyOf: options } : options[0]),
    ...schema,
    ...(isNullable && { nullable: true }),
  };
}

function accepts(keyword: string, value: unknown): boolean {
  if (keyword === 'enum') return asArray(value).every((member) => typeof member === 'string');
  return keyword === 'format' ? FORMAT.test(String(value)) : KEYWORD.test(keyword);
}

function refusal(what: string, path: string): UnsupportedSchemaError {
  return new UnsupportedSchemaError(
    `the 'openapi' dialect does not allow ${what}. Use 'json-schema'.`,
    path,
  );
}
