import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import { isStandardSchema } from './is-standard-schema.js';
import type { JsonSchema } from './types.js';

/** A broken schema is the program's mistake, so it is never reported as a violation. */
export function brokenSchema(problem: string, cause?: unknown): TypeError {
  return invalidArgument(`The schema is not valid JSON Schema: ${problem}`, { cause });
}

/** A private copy. Refuses look-alikes which, having no known keyword, would accept anything. */
export function copyJsonSchema(schema: unknown): JsonSchema {
  if (typeof schema === 'boolean') return schema ? {} : { not: {} };
  if (!isRecord(schema) || Object.getPrototypeOf(Object.getPrototypeOf(schema) ?? {}) !== null) {
    throw mustBe('schema', 'a JSON Schema or a Standard Schema (Zod, Valibot, ArkType)', schema);
  }
  try {
    return JSON.parse(JSON.stringify({ ...schema }, refuseCode));
  } catch (cause) {
    throw brokenSchema(describeThrown(cause), cause);
  }
}

function refuseCode(this: JsonSchema, key: string, value: unknown): unknown {
  const original = this[key];
  // Zod hides a `~standard` property on the plain JSON Schema that it generates.
  const isGenerated = isRecord(original) && '$schema' in original;
  if (isStandardSchema(original) && !isGenerated) {
    throw new Error(`"${key}" holds a Standard Schema. Wrap the whole, as in z.object({ … }).`);
  }
  if (typeof value === 'function' || value instanceof RegExp) {
    throw new Error(`"${key}" holds code, where only JSON can stand.`);
  }
  return value;
}
