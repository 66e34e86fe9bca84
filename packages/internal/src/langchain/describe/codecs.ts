import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import { AIMessage, AIMessageChunk, type BaseMessage } from '@langchain/core/messages';
import { type ChatGeneration, ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import type { ModelCodec } from '../../model-layer.js';
import { readProperty } from '../../unknown-values.js';
import type { CallOptions } from '../chat-plan.js';
import { clientToolNames, NUMBERED_ANSWER_TOOL, toolsIn } from './offered-tools.js';
import { renameTools } from './rename-tools.js';

const MESSAGE_KEYS = ['id', 'content', 'additional_kwargs', 'response_metadata', 'usage_metadata'];

export const resultCodec: ModelCodec<ChatResult> = {
  encode: ({ generations, llmOutput }) => ({
    generations: generations.map(encodeGeneration),
    llmOutput,
  }),
  decode(recorded) {
    const { generations, llmOutput }: ChatResult = Object(recorded);
    return {
      generations: generations.map((one) => ({
        ...one,
        message: new AIMessage(Object(one.message)),
      })),
      llmOutput,
    };
  },
};

export const chunkCodec: ModelCodec<ChatGenerationChunk> = {
  encode: encodeGeneration,
  decode(recorded) {
    const { message, ...fields }: ChatGeneration = Object(recorded);
    return new ChatGenerationChunk({ ...fields, message: new AIMessageChunk(Object(message)) });
  },
};

export const eventCodec: ModelCodec<ChatModelStreamEvent> = {
  encode: (event) => event,
  decode: (recorded) => Object(recorded),
};

/** Records answer tools by position, since a replay knows them by other numbers. */
export function withStableNames<Value>(
  codec: ModelCodec<Value>,
  options: CallOptions,
): ModelCodec<Value> {
  const names = clientToolNames(toolsIn(options)).filter((name) => NUMBERED_ANSWER_TOOL.test(name));
  if (names.length === 0) return codec;
  const stable = names.map((_, position) => `extract#${position}`);
  const swap = (data: unknown, from: string[], to: string[]): unknown =>
    renameTools(data, (name) => to[from.indexOf(name)] ?? name);
  return {
    encode: (value) => swap(codec.encode(value), names, stable),
    decode: (recorded) => codec.decode(swap(recorded, stable, names)),
  };
}

function encodeGeneration({ text, generationInfo, message }: ChatGeneration): object {
  const keys = [...MESSAGE_KEYS, ...callKeysOf(message)];
  const fields = Object.fromEntries(keys.map((key) => [key, readProperty(message, key)]));
  return { text, generationInfo, message: fields };
}

/** A chunk derives its calls from their pieces. */
function callKeysOf(message: BaseMessage): string[] {
  const hasPieces = AIMessageChunk.isInstance(message) && message.tool_call_chunks?.length;
  return hasPieces ? ['tool_call_chunks'] : ['tool_calls', 'invalid_tool_calls'];
}
