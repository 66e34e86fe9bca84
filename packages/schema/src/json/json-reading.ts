import { type Fitting, findAlteredNumber } from './fit-to-schema.js';
import type { JsonParseError } from './json-parse-error.js';
import type { ParseJsonResult } from './parse-options.js';
import { Refusal, toError } from './refusal.js';
import type { JsonRepair } from './repair.js';

/** `input` is the repaired JSON that the schema was given, and `value` what the schema made of it. */
export type JsonReading =
  | {
      readonly success: true;
      readonly value: unknown;
      readonly input: unknown;
      readonly repairs: JsonRepair[];
    }
  | { readonly success: false; readonly error: JsonParseError };

export function toReading(answer: Fitting | Refusal, text: string): JsonReading {
  if (answer instanceof Refusal) return { success: false, error: toError(answer, text) };
  const { source, input, result, repairs } = answer;
  const altered = findAlteredNumber(answer);
  if (altered) return toReading(altered, text);
  if (!result.issues) return { success: true, value: result.value, input, repairs };
  const problem = 'the JSON does not match the schema';
  return toReading(new Refusal('schema', source.start, problem, result.issues), text);
}

export function toParseResult(reading: JsonReading): ParseJsonResult<unknown> {
  if (!reading.success) return reading;
  return { success: true, value: reading.value, repairs: reading.repairs };
}
