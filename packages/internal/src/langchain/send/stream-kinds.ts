import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { convertChunksToEvents } from '@langchain/core/language_models/compat';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { BaseMessage } from '@langchain/core/messages';
import type { ChatGenerationChunk } from '@langchain/core/outputs';
import type { ModelCodec, ModelRequest, ModelStream } from '../../model-layer.js';
import type { CallOptions } from '../chat-plan.js';
import { chunkCodec, eventCodec } from '../describe/codecs.js';
import { errorOfEvent, isContentEvent, isFinalEvent, outcomeOfEvents } from '../describe/events.js';
import { hasContent, hasFinishReason, outcomeOfChunks } from '../describe/generations.js';

/** One of the two protocols in which a chat model streams. */
export interface StreamKind<Chunk> extends Omit<ModelStream<Chunk>, keyof ModelRequest> {
  /** Part of a call's identity, since one protocol cannot replay a recording of the other. */
  readonly protocol: 'chunks' | 'events';
  readonly codec: ModelCodec<Chunk>;
  open(model: BaseChatModel, messages: BaseMessage[], options: CallOptions): AsyncIterable<Chunk>;
  /** Serves a model that only answers in one piece. */
  fromChunks(chunks: AsyncGenerator<ChatGenerationChunk>): AsyncIterable<Chunk>;
}

export const CHUNKS: StreamKind<ChatGenerationChunk> = {
  protocol: 'chunks',
  open: (model, messages, options) => model._streamResponseChunks(messages, options),
  fromChunks: (chunks) => chunks,
  outcomeOf: outcomeOfChunks,
  isContent: hasContent,
  isFinal: hasFinishReason,
  codec: chunkCodec,
};

export const EVENTS: StreamKind<ChatModelStreamEvent> = {
  protocol: 'events',
  open: (model, messages, options) => model._streamChatModelEvents(messages, options),
  fromChunks: convertChunksToEvents,
  outcomeOf: outcomeOfEvents,
  isContent: isContentEvent,
  isFinal: isFinalEvent,
  errorOf: errorOfEvent,
  codec: eventCodec,
};
