import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import {
  type CompiledSchema,
  compileSchema,
  type JsonSchemaDraft,
  type Schema,
  safeParseJson,
} from '@agentrig/schema';
import { readTextFile } from '../read-text-file.js';
import { describeFault } from './describe-fault.js';

const ORDER = 'Name the schema first and the data second.';

export interface SchemaFlags {
  readonly draft?: JsonSchemaDraft;
  readonly formats: boolean;
}

export async function loadSchema(
  path: string,
  { draft, formats }: SchemaFlags,
): Promise<CompiledSchema<unknown>> {
  const text = await readTextFile(path);
  try {
    const schema = parseSchema(text);
    if (!isRecord(schema) && typeof schema !== 'boolean') {
      throw new Error(`it is not a JSON object. ${ORDER}`);
    }
    const compiled = compileSchema(schema, { draft, formats });
    // Nearly any data file is a legal schema that accepts everything.
    if (isRecord(schema) && Object.keys(schema).length > 0 && !constrains(schema)) {
      throw new Error(
        `it has no keyword that constrains a value, such as "type", so any data would pass. ${ORDER}`,
      );
    }
    return compiled;
  } catch (cause) {
    throw new Error(`cannot use ${path} as a schema: ${describeThrown(cause)}`, { cause });
  }
}

function parseSchema(text: string): Schema {
  const exact = safeParseJson(text, { repair: false });
  // Generated schemas bound an int64 by 9223372036854775807, and rounding that does no harm.
  if (!exact.success && exact.error.reason !== 'unsafe_number') {
    throw new Error(describeFault(exact.error), { cause: exact.error });
  }
  return JSON.parse(text);
}

const ASSERTION =
  /^(?:\$ref|\$dynamicRef|type|enum|const|required|dependentRequired|dependencies|pattern|multipleOf|uniqueItems|not|oneOf|contains|(?:min|max)(?:imum|Length|Items|Properties)|exclusive(?:Min|Max)imum)$/;
/** Data has a `format` too, such as `pdf`, and an unknown one is ignored. */
const KNOWN_FORMAT =
  /date|time|duration|email|hostname|ipv[46]|^[iu]r[il]|uuid|regex|pointer|^int\d|^byte$/;
const HOLDS_SCHEMAS =
  /^(?:allOf|anyOf|then|else|items|prefixItems|propertyNames|(?:additional|unevaluated)(?:Items|Properties))$/;
const HOLDS_NAMED_SCHEMAS = /^(?:properties|patternProperties|dependentSchemas)$/;

/** Whether a schema has a keyword that can reject a value. JSON Schema ignores all other keys. */
function constrains(schema: unknown): boolean {
  if (Array.isArray(schema)) return schema.some(constrains);
  if (!isRecord(schema)) return schema === false;
  return Object.entries(schema).some(([keyword, value]) => {
    if (HOLDS_SCHEMAS.test(keyword)) return constrains(value);
    if (HOLDS_NAMED_SCHEMAS.test(keyword)) return constrains(Object.values(value ?? {}));
    if (keyword === 'format') return KNOWN_FORMAT.test(String(value));
    return ASSERTION.test(keyword);
  });
}
