// Describes a call to one model, and puts that model's layers around it.

import type { ModelCodec, ModelRequest, ModelStream } from '@agentrig/internal/model-layer';
import type { Correction, HostedTool } from '@agentrig/internal/model-reply';
import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { failingOnErrorBody } from '../error-body.js';
import { hostedToolsOfCall, isStoredCall, withCorrection } from './ask-again.js';
import {
  arrangeLayers,
  type ChatPlan,
  hasRetries,
  type PlannedLayer,
  type Route,
  withBoundTools,
} from './chat-plan.js';
import { chunkCodec, eventCodec, resultCodec, withStableNames } from './codecs.js';
import { alwaysStreams, canStream, resolveModel } from './compat/bare-model.js';
import { withBodyLimit, withStreamResponse } from './compat/client-fetch.js';
import { eventsOfChunks } from './compat/installed-core.js';
import { marksItsEnd, withoutRetries, withUnparsedFormat } from './compat/integrations.js';
import { tapCall, tapStream } from './compat/wire-tap.js';
import { clientToolNames, describeRequest, toolsIn } from './describe-request.js';
import { FirstEvent } from './first-event.js';
import { chunksWithOmitted, resultWithOmitted } from './omitted.js';
import {
  contentOfEvent,
  contentOfGeneration,
  contentOfResult,
  continueChunks,
  continueEvents,
} from './read-content.js';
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
  readonly hostedTools: readonly HostedTool[];
  call(signal: AbortSignal | undefined, run?: CallbackManagerForLLMRun): Promise<ChatResult>;
  stream<Chunk>(kind: StreamKind<Chunk>, signal: AbortSignal | undefined): AsyncIterable<Chunk>;
}

export function openRoutes(
  plan: ChatPlan,
  messages: BaseMessage[],
  options: CallOptions,
  configurable: unknown,
  resentAfter?: unknown,
): Promise<[OpenRoute, ...OpenRoute[]]> {
  async function open(route: Route): Promise<OpenRoute> {
    const { model, options: bound } = await resolveModel(route, configurable);
    const layers = [...route.layers, ...plan.sharedLayers];
    const bare = { model, options: { ...bound, ...options } };
    const asked = hasRetries(layers) ? withoutRetries(bare) : bare;
    return openRoute(plan, layers, asked, messages, resentAfter);
  }
  const [first, ...backups] = plan.routes;
  return Promise.all([open(first), ...backups.map(open)]);
}

function openRoute(
  plan: ChatPlan,
  layers: readonly PlannedLayer[],
  bare: BareModel,
  messages: BaseMessage[],
  resentAfter: unknown,
): OpenRoute {
  const { model, options } = bare;
  const layer = arrangeLayers(layers);
  // Only a layer that retries reviews the replies.
  const isReviewed = hasRetries(layers);
  const hostedTools = hostedToolsOfCall(plan, bare, messages);
  const allToolNames = clientToolNames(toolsIn(withBoundTools(plan, options)));

  function describe(
    protocol?: StreamKind<unknown>['protocol'],
    correction?: Correction,
  ): ModelRequest {
    const request = describeRequest(plan, bare, withCorrection(messages, correction));
    const identity = (rulesVersion?: number): object => ({
      ...request.identity(rulesVersion),
      ...(protocol && { streamedAs: protocol }),
    });
    return {
      ...request,
      identity,
      hostedTools,
      allToolNames,
      isStored: isStoredCall(bare),
      resentAfter,
      corrected: (next) => describe(protocol, next),
    };
  }

  const call: OpenRoute['call'] = (signal, run) =>
    layer.call(
      {
        ...describe(),
        signal,
        outcomeOf: outcomeOfResult,
        contentOf: contentOfResult,
        codec: withStableNames(resultCodec, options),
      },
      (signal, _costOf, { correction, bodyLimit } = {}) => {
        const sent = withCorrection(messages, correction);
        const generate = (): Promise<ChatResult> =>
          withBodyLimit(model, bodyLimit, () =>
            model._generate(sent, { ...withUnparsedFormat(bare), signal }, run),
          );
        return isReviewed
          ? resultWithOmitted((inspect) => tapCall(model, generate, inspect))
          : tapCall(model, generate);
      },
    );
  return {
    alwaysStreams: alwaysStreams(model),
    hostedTools,
    call,
    stream({ protocol, open, fromChunks, isFinal, codec, ...reading }, signal) {
      if (!canStream(model)) return fromChunks(asOneChunk(() => call(signal)));
      const first = new FirstEvent();
      const change = (response: Response): Response => first.note(failingOnErrorBody(response));
      return layer.stream(
        {
          ...describe(protocol),
          ...reading,
          signal,
          isFinal: marksItsEnd(model) ? isFinal : undefined,
          codec: withStableNames(codec, options),
          billOfFailure: () => first.bill(),
        },
        (signal, _costOf, { correction } = {}) => {
          const chunks = open(model, withCorrection(messages, correction), { ...options, signal });
          const watched = withStreamResponse(model, change, chunks);
          first.forget();
          return isReviewed
            ? chunksWithOmitted((inspect) => tapStream(model, watched, inspect))
            : tapStream(model, watched);
        },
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
  contentOf: contentOfGeneration,
  continueAfter: continueChunks,
  isContent: hasContent,
  isFinal: hasFinishReason,
  codec: chunkCodec,
};

export const EVENTS: StreamKind<ChatModelStreamEvent> = {
  protocol: 'events',
  open: (model, messages, options) => model._streamChatModelEvents(messages, options),
  fromChunks: eventsOfChunks,
  outcomeOf: outcomeOfEvents,
  contentOf: contentOfEvent,
  continueAfter: continueEvents,
  isContent: isContentEvent,
  isFinal: isFinalEvent,
  errorOf: errorOfEvent,
  codec: eventCodec,
};
