// Describes a call to one model, and puts that model's layers around it.

import type {
  ModelCodec,
  ModelLayer,
  ModelRequest,
  ModelStream,
} from '@agentrig/internal/model-layer';
import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { convertChunksToEvents } from '@langchain/core/language_models/compat';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { arrangeLayers, type ChatPlan, hasRetries, type Route } from './chat-plan.js';
import { chunkCodec, eventCodec, resultCodec, withStableNames } from './codecs.js';
import { alwaysStreams, canStream, resolveModel } from './compat/bare-model.js';
import { marksItsEnd, withoutRetries, withUnparsedFormat } from './compat/integrations.js';
import { describeRequest } from './describe-request.js';
import {
  errorOfEvent,
  hasContent,
  hasFinishReason,
  isContentEvent,
  isFinalEvent,
  outcomeOfChunks,
  outcomeOfEvents,
  outcomeOfResult,
} from './read-reply.js';
import { toChunk } from './rewrite-reply.js';
import type { BareModel, CallOptions } from './types.js';

/** One call to one model through its layers, ready to be made in any form. */
export interface OpenRoute {
  /** Whether the model streams even when it is asked for a whole reply. */
  readonly alwaysStreams: boolean;
  call(signal: AbortSignal | undefined, run?: CallbackManagerForLLMRun): Promise<ChatResult>;
  stream<Chunk>(kind: StreamKind<Chunk>, signal: AbortSignal | undefined): AsyncIterable<Chunk>;
}

export function openRoutes(
  plan: ChatPlan,
  messages: BaseMessage[],
  options: CallOptions,
  configurable: unknown,
): Promise<[OpenRoute, ...OpenRoute[]]> {
  async function open(route: Route): Promise<OpenRoute> {
    const { model, options: bound } = await resolveModel(route, configurable);
    const layers = [...route.layers, ...plan.sharedLayers];
    const bare = { model, options: { ...bound, ...options } };
    const asked = hasRetries(layers) ? withoutRetries(bare) : bare;
    return openRoute(plan, arrangeLayers(layers), asked, messages);
  }
  const [first, ...backups] = plan.routes;
  return Promise.all([open(first), ...backups.map(open)]);
}

function openRoute(
  plan: ChatPlan,
  layer: ModelLayer,
  bare: BareModel,
  messages: BaseMessage[],
): OpenRoute {
  const { model, options } = bare;
  const call: OpenRoute['call'] = (signal, run) =>
    layer.call(
      {
        ...describeRequest(plan, bare, messages),
        signal,
        outcomeOf: outcomeOfResult,
        codec: withStableNames(resultCodec, options),
      },
      (signal) => model._generate(messages, { ...withUnparsedFormat(bare), signal }, run),
    );
  return {
    alwaysStreams: alwaysStreams(model),
    call,
    stream({ protocol, open, fromChunks, isFinal, codec, ...reading }, signal) {
      if (!canStream(model)) return fromChunks(asOneChunk(() => call(signal)));
      const request = describeRequest(plan, bare, messages);
      return layer.stream(
        {
          ...request,
          ...reading,
          identity: () => ({ ...request.identity(), streamedAs: protocol }),
          signal,
          isFinal: marksItsEnd(model) ? isFinal : undefined,
          codec: withStableNames(codec, options),
        },
        (signal) => open(model, messages, { ...options, signal }),
      );
    },
  };
}

async function* asOneChunk(call: () => Promise<ChatResult>): AsyncGenerator<ChatGenerationChunk> {
  const [first] = (await call()).generations;
  if (first) yield new ChatGenerationChunk({ ...first, message: toChunk(first.message) });
}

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
