import { emit } from '@agentrig/internal/emit';
import { mustBe } from '@agentrig/internal/invalid-argument';
import { isRecord } from '@agentrig/internal/is-record';
import type { JsonParseError } from '../json/json-parse-error.js';
import type { Schema } from '../validation/types.js';
import { reviewReply } from './review-reply.js';
import type { CallModel, ModelReply, StructuredCallOptions } from './types.js';

/** A valid value, and the JSON that it came from, by which samples are compared. */
export interface Sample {
  readonly value: unknown;
  readonly input: unknown;
}

/** What the samples of one call share. */
export interface Sampling<Message> {
  readonly callModel: CallModel<Message>;
  readonly messages: readonly Message[];
  readonly schema: Schema;
  readonly maxAttempts: number;
  readonly options: Omit<StructuredCallOptions, 'score' | 'messageFormat'>;
  readonly signal: AbortSignal;
  readonly write: (role: 'assistant' | 'user', text: string) => Message;
  readonly onRejected: (text: string, error: JsonParseError) => void;
}

/** Asks until a reply is valid, telling the model each time what was wrong. */
export async function drawSample<Message>(
  sampling: Sampling<Message>,
  sample: number,
): Promise<Sample | JsonParseError> {
  const { callModel, schema, maxAttempts, signal, write } = sampling;
  const { repair, align, draft, formats, onEvent } = sampling.options;
  const messages = [...sampling.messages];
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    const { text, finishReason } = readReply(await callModel([...messages], { signal }));
    signal.throwIfAborted();
    const review = await reviewReply(text, schema, { finishReason, repair, align, draft, formats });
    if (review.success) {
      const repairs = [...new Set(review.repairs.map(({ kind }) => kind))];
      emit(onEvent, { type: 'schema.accepted', sample, attempt, repairs });
      return review;
    }
    const { error, feedback } = review;
    const { reason, issues } = error;
    const willRetry = attempt < maxAttempts && reason !== 'refused';
    sampling.onRejected(text, error);
    emit(onEvent, {
      type: 'schema.rejected',
      sample,
      attempt,
      reason,
      issueCount: issues.length,
      willRetry,
    });
    if (!willRetry) return error;
    // Anthropic and Bedrock reject a turn with no text.
    messages.push(
      write('assistant', text.trim() === '' ? '(empty)' : text),
      write('user', feedback),
    );
  }
}

function readReply(reply: ModelReply): { text: string; finishReason?: string | null | undefined } {
  if (reply == null || typeof reply === 'string') return { text: reply ?? '' };
  if (isRecord(reply) && 'text' in reply && typeof (reply.text ?? '') === 'string') {
    return { text: reply.text ?? '', finishReason: reply.finishReason };
  }
  throw mustBe("callModel's result", "the reply's text or { text, finishReason }", reply);
}
