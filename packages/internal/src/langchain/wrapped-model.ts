import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from '@langchain/core/language_models/chat_models';
import type { AIMessageChunk, BaseMessage } from '@langchain/core/messages';
import type { Runnable, RunnableRetry } from '@langchain/core/runnables';
import { anySignal } from '../signals.js';
import { PLAN } from './amend-plan.js';
import { bindOutput, bindTools } from './bind-plan.js';
import { askForWholeCalls, streamWholeCalls } from './calls/ask-for-whole-calls.js';
import type { ChatModel } from './chat-model-types.js';
import type { Ask, CallOptions, ChatPlan } from './chat-plan.js';
import { expectedOutput } from './expected-output.js';
import { LayeredModel } from './layered-model.js';
import { isFinal, withVerdict } from './outer-retries.js';
import { toChunk } from './send/to-chunk.js';
import { structuredModel } from './structured-model.js';

/** The chat model that carries out a plan. */
export function wrappedModel<Options extends BaseChatModelCallOptions>(
  plan: ChatPlan,
): ChatModel<Options> {
  // Call options pass through untouched, so they keep the type that the first model gives them.
  return new WrappedModel(plan) as ChatModel as ChatModel<Options>;
}

/** Adds repair. Each further request is a run of its own, so its tokens are a new message's. */
class WrappedModel extends LayeredModel {
  override bindTools(tools: BindToolsInput[], options: CallOptions = {}): WrappedModel {
    return new WrappedModel(bindTools(this[PLAN], tools, options));
  }

  override withStructuredOutput(
    schema: object,
    options: { includeRaw?: boolean } = {},
  ): Runnable<BaseLanguageModelInput> {
    const plan = bindOutput(this[PLAN], schema, options);
    const model = new WrappedModel(plan);
    return structuredModel({
      plan,
      schema,
      includeRaw: options.includeRaw,
      converse: (input, config) => [model.#asker({ ...config }, () => false), toMessages(input)],
    });
  }

  override withRetry(
    fields: Parameters<Runnable['withRetry']>[0] = {},
  ): RunnableRetry<BaseLanguageModelInput, AIMessageChunk, BaseChatModelCallOptions> {
    return super.withRetry({
      ...fields,
      onFailedAttempt: async (error, input) => {
        await fields.onFailedAttempt?.(error, input);
        if (isFinal(error, this[PLAN])) throw error;
      },
    });
  }

  override async invoke(
    input: BaseLanguageModelInput,
    options: CallOptions = {},
  ): Promise<AIMessageChunk> {
    const plan = this[PLAN];
    const expected = plan.callRepair && expectedOutput(plan, options);
    const repair = expected && plan.outputRepair;
    const ask = this.#asker(options, repair && expected.isOwnTool);
    const messages = toMessages(input);
    try {
      const reply = repair ? (await repair(ask, messages, expected)).reply : await ask(messages);
      // LangChain declares a chunk here, and its own models return a message too.
      return reply as AIMessageChunk;
    } catch (error) {
      throw withVerdict(error, plan);
    }
  }

  override _streamIterator(
    input: BaseLanguageModelInput,
    options: CallOptions = {},
  ): AsyncGenerator<AIMessageChunk> {
    const leaving = new AbortController();
    const chunks = this.#streamUntil(leaving.signal, input, options);
    const leave = chunks.return.bind(chunks);
    // A generator that waits for a stalled stream would not hear of `return` until it moved again.
    chunks.return = (value) => {
      leaving.abort();
      return leave(value);
    };
    return chunks;
  }

  async *#streamUntil(
    left: AbortSignal,
    input: BaseLanguageModelInput,
    options: CallOptions,
  ): AsyncGenerator<AIMessageChunk> {
    const { signal, release } = anySignal(options.signal, left);
    try {
      yield* this.#stream(input, { ...options, signal });
    } catch (error) {
      throw withVerdict(error, this[PLAN]);
    } finally {
      release();
    }
  }

  async *#stream(
    input: BaseLanguageModelInput,
    options: CallOptions,
  ): AsyncGenerator<AIMessageChunk> {
    const plan = this[PLAN];
    if (this.disableStreaming || (plan.outputRepair && expectedOutput(plan, options))) {
      yield toChunk(await this.invoke(input, options));
      return;
    }
    const nextOptions = optionsInTurn(options);
    const open = (messages: BaseMessage[]): AsyncGenerator<AIMessageChunk> =>
      super._streamIterator(messages, nextOptions());
    const messages = toMessages(input);
    yield* plan.callRepair ? streamWholeCalls(open, messages, plan.callRepair) : open(messages);
  }

  #asker(options: CallOptions, isOwnTool?: (name: string) => boolean): Ask {
    const { callRepair } = this[PLAN];
    const nextOptions = optionsInTurn(options);
    const ask: Ask = (messages) => super.invoke([...messages], nextOptions());
    return callRepair ? (messages) => askForWholeCalls(ask, messages, callRepair, isOwnTool) : ask;
  }
}

/** A run id that the caller chose can only be the first request's. */
function optionsInTurn(options: CallOptions): () => CallOptions {
  const first = [options];
  return () => first.pop() ?? { ...options, runId: undefined };
}

function toMessages(input: BaseLanguageModelInput): BaseMessage[] {
  // biome-ignore lint/complexity/useLiteralKeys: the method is protected.
  return BaseChatModel['_convertInputToPromptValue'](input).toChatMessages();
}
