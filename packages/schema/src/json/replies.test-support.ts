import {
  type JsonParseReason,
  type JsonSchema,
  type Schema,
  safeParseJson,
} from '@agentrig/schema';
import { expect, test } from 'vitest';

export const [string, number, integer, boolean] = [
  { type: 'string' },
  { type: 'number' },
  { type: 'integer' },
  { type: 'boolean' },
];

export function object(properties: Record<string, unknown>, extra: JsonSchema = {}): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), ...extra };
}

export function list(items: unknown): JsonSchema {
  return { type: 'array', items };
}

/** A test for each text, that it gives the value. */
export function recovers(cases: [text: string, value: unknown, schema?: Schema][]): void {
  for (const [text, value, schema] of cases) {
    test(`reads ${JSON.stringify(text)}`, () => {
      const result = safeParseJson(text, { schema });
      expect(result.success ? result.value : result.error.message).toStrictEqual(value);
    });
  }
}

/** A test for each text, that it is refused for the reason. */
export function refuses(cases: [text: string, reason: JsonParseReason, schema?: Schema][]): void {
  for (const [text, reason, schema] of cases) {
    test(`refuses ${JSON.stringify(text)}`, () => {
      const result = safeParseJson(text, { schema });
      expect(result.success ? result : result.error.reason).toBe(reason);
    });
  }
}
