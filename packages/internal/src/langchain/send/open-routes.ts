import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import type { ModelLayer } from '../../model-layer.js';
import { readProperty } from '../../unknown-values.js';
import { resolveModel } from '../bare-model.js';
import type { BareModel, CallOptions, ChatPlan } from '../chat-plan.js';
import { resultCodec, withStableNames } from '../describe/codecs.js';
import { describeRequest } from '../describe/describe-request.js';
import { outcomeOfResult } from '../describe/generations.js';
import { arrangeLayers, hasRetries } from './arrange-layers.js';
import { marksItsEnd, withoutRetries } from './integrations.js';
import type { StreamKind } from './stream-kinds.js';
import { toChunk } from './to-chunk.js';
import { withUnparsedFormat } from './unparsed-format.js';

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
): Promise<OpenRoute[]> {
  return Promise.all(
    plan.routes.map(async (route) => {
      const { model, options: bound } = await resolveModel(route, configurable);
      const layers = [...route.layers, ...plan.sharedLayers];
      const bare = { model, options: { ...bound, ...options } };
      const asked = hasRetries(layers) ? withoutRetries(bare) : bare;
      return openRoute(plan, arrangeLayers(layers), asked, messages);
    }),
  );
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
    alwaysStreams: canStream(model) && readProperty(model, 'streaming') === true,
    call,
    stream({ protocol, open, fromChunks, isFinal, codec, ...reading }, signal) {
      if (!canStream(model)) return fromChunks(asOneChunk(() => call(signal)));
      const request = describeRequest(plan, bare, messages);
      return layer.stream(
        {
          ...request,
          ...reading,
          identity: () => ({ ...Object(request.identity()), streamedAs: protocol }),
          signal,
          isFinal: marksItsEnd(model) ? isFinal : undefined,
          codec: withStableNames(codec, options),
        },
        (signal) => open(model, messages, { ...options, signal }),
      );
    },
  };
}

/** A model from `initChatModel` does not know until it is called. */
export function mayStream(model: BaseChatModel): boolean {
  return '_getModelInstance' in model || canStream(model);
}

function canStream(model: BaseChatModel): boolean {
  const isOverridden =
    model._streamResponseChunks !== BaseChatModel.prototype._streamResponseChunks;
  return isOverridden && !model.disableStreaming;
}

async function* asOneChunk(call: () => Promise<ChatResult>): AsyncGenerator<ChatGenerationChunk> {
  const [first] = (await call()).generations;
  if (first) yield new ChatGenerationChunk({ ...first, message: toChunk(first.message) });
}
