import { asArray, type Fields } from '../../fields.js';
import { refusal, strictSchema } from '../../schema/strict-schema.js';
import { allSchemas, findCycle } from '../../schema/walk.js';

const FORMAT = /^(date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
/** Lookaround, backreferences and word boundaries. */
const UNSUPPORTED_PATTERN = /\(\?<?[=!]|\\[1-9kbB]/;

/** The subset that Anthropic enforces, also on Bedrock. */
export function anthropicSchema(schema: Fields): Fields {
  const cycle = findCycle(schema);
  if (cycle) throw refusal('recursion', cycle);
  const converted = strictSchema(schema, { enforces });
  const constants = allSchemas(converted).flatMap((inner) => [inner.const, ...asArray(inner.enum)]);
  if (constants.some((value) => typeof value === 'object' && value !== null)) {
    throw refusal('an object or array in "enum" or "const"');
  }
  return converted;
}

function enforces(keyword: string, value: unknown): boolean {
  if (keyword === 'format') return FORMAT.test(String(value));
  if (keyword === 'pattern') return !UNSUPPORTED_PATTERN.test(String(value));
  return keyword === 'default' || (keyword === 'minItems' && Number(value) <= 1);
}
