import { isRecord } from '@agentrig/internal/unknown-values';
import { asKnownChunk, type KnownChunk } from './known-chunk.js';

/** The types of the events that surround an answer. */
const FRAMING_TYPES = [
  /^(ping|keepalive)$/,
  // Anthropic, and the AI SDK where it passes these on as `anthropic.message_start`.
  /(message|content_block)_(start|stop)$/,
  // OpenAI Responses
  /^response\..*(created|queued|in_progress|added)$/,
  // The AI SDK
  /^(start|finish)(-step)?$|-(start|end|metadata)$|^raw$/,
];

/** Where the SDKs and LangChain put the answer. */
const ANSWER_FIELDS = [
  'choices',
  'candidates',
  'delta',
  'message',
  'content',
  'text',
  'tool_call_chunks',
  'reasoning_content',
];

/** Fields that describe the answer without being any of it. */
const LABEL_FIELD = /^(role|type|id|obfuscation)$|reason$|filter|safety/i;

/** Deeper than any provider nests its text, and an end to the search of a cyclic chunk. */
const MAX_DEPTH = 8;

/** Everything is content but known framing and empty deltas, so that a strange chunk is never held. */
export function isContentChunk(chunk: unknown): boolean {
  if (!isRecord(chunk)) return chunk !== '';
  const known = asKnownChunk(chunk);
  if (isFraming(known)) return false;
  const extras: Record<string, unknown> = { ...known.additional_kwargs };
  const answers = ANSWER_FIELDS.map((field) => chunk[field] ?? extras[field]);
  return (
    answers.every((answer) => answer === undefined) ||
    answers.some((answer) => typeof answer === 'number' || holdsText(answer, MAX_DEPTH))
  );
}

function isFraming(chunk: KnownChunk): boolean {
  // Bedrock names an event by its only field.
  if (chunk.messageStart || chunk.contentBlockStart || chunk.contentBlockStop) return true;
  const type = chunk.type === 'custom' ? chunk.kind : chunk.type;
  return typeof type === 'string' && FRAMING_TYPES.some((pattern) => pattern.test(type));
}

function holdsText(value: unknown, depthLeft: number): boolean {
  if (typeof value === 'string') return value !== '';
  return (
    depthLeft > 0 &&
    Object.entries(value ?? {}).some(
      ([field, inner]) => !LABEL_FIELD.test(field) && holdsText(inner, depthLeft - 1),
    )
  );
}
