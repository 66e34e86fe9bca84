// Reads what a response shows.

import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { asFields, asList, type Fields } from '../../fields.js';
import { FORMATS, type FormatName } from '../../formats/formats.js';
import { readResponse } from '../../read/read-response.js';
import { replyIdOf } from '../../read/reply-id.js';
import { billingOf } from './read-usage.js';

export const NO_OUTCOME: ModelOutcome = { output: '', calledTools: [] };

export function outcomeOf(format: FormatName, response: Fields, isWhole = true): ModelOutcome {
  const { replies } = FORMATS[format];
  const reading = replies.isResponse(response) ? readResponse(format, response) : undefined;
  return {
    ...billingOf(format, response, isWhole),
    replyId: replyIdOf(response),
    finishReason: isWhole ? reading?.finishReason : undefined,
    calledTools: reading?.toolCalls.map(({ name }) => name) ?? [],
  };
}

/** A stream that came as one JSON array is read as the response that it adds up to. */
export function joinChunks(format: FormatName, reply: unknown): Fields {
  if (!Array.isArray(reply)) return asFields(reply);
  const accumulator = FORMATS[format].stream.accumulate();
  for (const chunk of asList(reply)) accumulator.push(chunk);
  return accumulator.response();
}
