import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { ModelOutcome } from '../../model-layer.js';
import { readProperty } from '../../unknown-values.js';
import { writtenIn } from './generations.js';
import { readMetadata } from './read-metadata.js';

export function outcomeOfEvents(events: readonly ChatModelStreamEvent[]): ModelOutcome {
  const finish = events.find((event) => event.event === 'message-finish');
  const places = [
    {
      normalized_finish_reason: finish?.normalizedFinishReason,
      finish_reason: finish?.finishReason,
    },
    finish?.responseMetadata,
    // Anthropic names the model only in an event of its own.
    ...events.flatMap((event) => (event.event === 'provider' ? [event.payload] : [])),
  ];
  return {
    ...readMetadata(places, finish?.usage),
    output: events.map(writtenBy).join(''),
    calledTools: events.flatMap((event) => toolCalledBy(event) ?? []),
  };
}

export function isContentEvent(event: ChatModelStreamEvent): boolean {
  return writtenBy(event) !== '' || toolCalledBy(event) !== undefined || isBlockChange(event);
}

/** LangChain also closes a stream that broke off with `message-finish`, but without a reason. */
export function isFinalEvent(event: ChatModelStreamEvent): boolean {
  return event.event === 'message-finish' && Boolean(event.finishReason ?? event.reason);
}

export function errorOfEvent(event: ChatModelStreamEvent): unknown {
  return event.event === 'error' ? { message: event.message, code: event.code } : undefined;
}

function writtenBy(event: ChatModelStreamEvent): string {
  if (event.event === 'content-block-start') return writtenIn(event.content);
  if (event.event !== 'content-block-delta') return '';
  return event.delta.type === 'tool-call-delta' ? event.delta.args : writtenIn(event.delta);
}

function toolCalledBy(event: ChatModelStreamEvent): string | undefined {
  if (event.event !== 'content-block-start') return undefined;
  const isCall = event.content.type === 'tool_call_chunk' || event.content.type === 'tool_call';
  return isCall ? String(readProperty(event.content, 'name') ?? '') : undefined;
}

function isBlockChange(event: ChatModelStreamEvent): boolean {
  return event.event === 'content-block-delta' && event.delta.type === 'block-delta';
}
