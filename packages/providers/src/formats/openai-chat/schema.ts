import { asArray, asFields, asList, type Fields } from '../../fields.js';
import { objectRoot, refuseRootUnion } from '../../schema/rewrite.js';
import { refusal, strictSchema } from '../../schema/strict-schema.js';
import { allSchemas, mapChildren, mapValues, typesOf } from '../../schema/walk.js';

const CONSTRAINT = /^(pattern|multipleOf|(exclusiveM|m)(in|ax)imum|m(in|ax)(Items|Length))$/;
const FORMAT = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
const MAX_LEVELS = 10;

/** Both OpenAI formats take the same schemas. */
export function openaiSchema(schema: Fields, strict: boolean): Fields {
  if (!strict) return withItems(schema);
  const root = schema.type === 'object' && !schema.$ref ? schema : objectRoot(schema);
  const converted = strictSchema(refuseRootUnion(root), { enforces, finishObject });
  checkSize(converted);
  checkLevels(converted, '#', 0);
  return converted;
}

/** An array without `items` is refused even outside strict mode. */
function withItems(schema: Fields): Fields {
  const copy = mapChildren(schema, '', withItems);
  return typesOf(copy).includes('array') ? { ...copy, items: copy.items ?? {} } : copy;
}

function enforces(keyword: string, value: unknown): boolean {
  return keyword === 'format' ? FORMAT.test(String(value)) : CONSTRAINT.test(keyword);
}

/** Every property must be required, so the model says "absent" with `null`. */
function finishObject(schema: Fields): Fields {
  const required = new Set(asArray(schema.required));
  const properties = mapValues(schema.properties, (property, name) =>
    required.has(name) ? property : orNull(asFields(property)),
  );
  return { ...schema, properties, required: Object.keys(properties) };
}

function orNull(schema: Fields): Fields {
  if (schema.$ref || 'const' in schema) return { anyOf: [schema, { type: 'null' }] };
  if (schema.anyOf) {
    const branches = asList(schema.anyOf).filter(({ type }) => type !== 'null');
    return { ...schema, anyOf: [...branches, { type: 'null' }] };
  }
  const nullable = { ...schema, type: [...new Set([...typesOf(schema), 'null'])] };
  return schema.enum
    ? { ...nullable, enum: [...new Set([...asArray(schema.enum), null])] }
    : nullable;
}

function checkSize(root: Fields): void {
  const schemas = allSchemas(root);
  const names = schemas.flatMap(({ properties }) => Object.keys(asFields(properties)));
  const values = schemas.flatMap((schema) => asArray(schema.enum));
  const words = [
    names,
    values,
    Object.keys(asFields(root.$defs)),
    schemas.map((schema) => schema.const),
  ];
  for (const [what, actual, limit] of [
    ['properties', names.length, 5_000],
    ['enum values', values.length, 1_000],
    ['characters of names and constants', words.flat().join('').length, 120_000],
  ] as const) {
    if (actual > limit) throw refusal(`more than ${limit} ${what} (this has ${actual})`);
  }
}

function checkLevels(schema: Fields, path: string, outer: number): void {
  const level = outer + (schema.properties ? 1 : 0);
  if (level > MAX_LEVELS) throw refusal(`more than ${MAX_LEVELS} levels of objects`, path);
  mapChildren(schema, path, (child, at) => checkLevels(child, at, level));
}
