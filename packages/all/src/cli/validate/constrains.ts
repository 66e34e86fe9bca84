import { isRecord } from '@agentrig/internal/unknown-values';

const ASSERTION =
  /^(?:\$ref|\$dynamicRef|type|enum|const|required|dependentRequired|dependencies|pattern|multipleOf|uniqueItems|not|oneOf|contains|(?:min|max)(?:imum|Length|Items|Properties)|exclusive(?:Min|Max)imum)$/;
/** Data has a `format` too, such as `pdf`, and an unknown one is ignored. */
const KNOWN_FORMAT =
  /date|time|duration|email|hostname|ipv[46]|^[iu]r[il]|uuid|regex|pointer|^int\d|^byte$/;
const HOLDS_SCHEMAS =
  /^(?:allOf|anyOf|then|else|items|prefixItems|propertyNames|(?:additional|unevaluated)(?:Items|Properties))$/;
const HOLDS_NAMED_SCHEMAS = /^(?:properties|patternProperties|dependentSchemas)$/;

/** Whether a schema has a keyword that can reject a value. JSON Schema ignores all other keys. */
export function constrains(schema: unknown): boolean {
  if (Array.isArray(schema)) return schema.some(constrains);
  if (!isRecord(schema)) return schema === false;
  return Object.entries(schema).some(([keyword, value]) => {
    if (HOLDS_SCHEMAS.test(keyword)) return constrains(value);
    if (HOLDS_NAMED_SCHEMAS.test(keyword)) return constrains(Object.values(value ?? {}));
    if (keyword === 'format') return KNOWN_FORMAT.test(String(value));
    return ASSERTION.test(keyword);
  });
}
