import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { JsonParseError } from '../json/json-parse-error.js';
import type { Schema } from '../validation/types.js';
import { reviewReply } from './review-reply.js';
import type { CallModel, ModelReply, StructuredCallOptions } from './types.js';

/** One line of attempts. Each sample of `bestOf` has its own. */
export interface Conversation<Message> {
  readonly sample: number;
  readonly messages: readonly Message[];
}

/** A valid value, and the JSON that it came from, by which samples are compared. */
export interface ValidSample {
  readonly success: true;
  readonly value: unknown;
  readonly input: unknown;
}

export interface RejectedSample<Message> {
  readonly success: false;
  readonly text: string;
  readonly error: JsonParseError;
  /** The conversation with the reply and the feedback added. */
  readonly next: Conversation<Message>;
}

/** What the samples of one call share. */
export interface Sampling<Message> {
  readonly callModel: CallModel<Message>;
  readonly schema: Schema;
  readonly options: StructuredCallOptions<unknown, Message>;
  readonly signal: AbortSignal;
  readonly write: (role: 'assistant' | 'user', text: string) => Message;
}

/** One request, and the verdict on its reply. */
export async function drawSample<Message>(
  { callModel, schema, options, signal, write }: Sampling<Message>,
  { sample, messages }: Conversation<Message>,
  attempt: number,
): Promise<ValidSample | RejectedSample<Message>> {
  const { repair, align, draft, formats, onEvent } = options;
  signal.throwIfAborted();
  const { text, finishReason } = readReply(await callModel([...messages], { signal }));
  const review = await reviewReply(text, schema, { finishReason, repair, align, draft, formats });
  signal.throwIfAborted();
  if (review.success) {
    const repairs = [...new Set(review.repairs.map(({ kind }) => kind))];
    emit(onEvent, { type: 'schema.accepted', sample, attempt, repairs });
    return review;
  }
  const { error, feedback } = review;
  const issueCount = error.issues.length;
  emit(onEvent, { type: 'schema.rejected', sample, attempt, reason: error.reason, issueCount });
  // Anthropic and Bedrock reject a turn with no text.
  const echo = write('assistant', text.trim() === '' ? '(empty)' : text);
  const next = { sample, messages: [...messages, echo, write('user', feedback)] };
  return { success: false, text, error, next };
}

function readReply(reply: ModelReply): { text: string; finishReason?: string | null | undefined } {
  if (reply == null || typeof reply === 'string') return { text: reply ?? '' };
  if (isRecord(reply) && 'text' in reply && typeof (reply.text ?? '') === 'string') {
    return { text: reply.text ?? '', finishReason: reply.finishReason };
  }
  throw mustBe("callModel's result", "the reply's text or { text, finishReason }", reply);
}
