import type { JsonReading } from '../json/fit-to-schema.js';
import type { JsonParseError } from '../json/json-parse-error.js';
import { readJson } from '../json/read-json.js';
import type { ParseJsonOptions } from '../json/types.js';
import type { Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validate.js';
import { feedbackFor } from './feedback.js';

export type ReplyReview =
  | Extract<JsonReading, { success: true }>
  | { readonly success: false; readonly error: JsonParseError; readonly feedback: string };

/** One round of output repair: the value after local repair, or else what to tell the model. */
export async function reviewReply(
  text: string,
  schema: Schema | undefined,
  options: Omit<ParseJsonOptions, 'schema'> = {},
): Promise<ReplyReview> {
  const validator = schema === undefined ? undefined : validatorFor(schema, options);
  const reading = await readJson(text, validator, options);
  if (reading.success) return reading;
  return { ...reading, feedback: feedbackFor(reading.error, validator?.describe()) };
}
