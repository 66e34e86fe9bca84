// Copies of a reply: with other content or calls, or as a chunk.

import { isUnderFirstRules } from '@agentrig/internal/ambient-rules';
import {
  cameUnderFirstRules,
  markRulesVersion,
  rulesVersionOf,
} from '@agentrig/internal/rules-version';
import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type InvalidToolCall,
  type MessageContent,
  type ToolCall,
  type ToolCallChunk,
} from '@langchain/core/messages';
import { blocksForCalls } from './compat/stored-calls.js';

const CALL_BLOCKS = ['tool_use', 'tool_call', 'tool_call_chunk', 'invalid_tool_call'];

interface Rewrite {
  readonly content?: MessageContent;
  readonly calls: ToolCall[];
  readonly invalidCalls?: InvalidToolCall[];
}

/** A copy with other calls, and without the provider's own copies, which would be sent instead. */
export function rewriteReply(reply: AIMessage, rewrite: Rewrite): AIMessage {
  const { content = reply.content, calls, invalidCalls = [] } = rewrite;
  const { tool_calls: _, parsed: __, ...additional_kwargs } = reply.additional_kwargs;
  const { output: ___, ...response_metadata } = reply.response_metadata;
  const kept = calls.filter((call) => reply.tool_calls?.includes(call));
  const added = calls.filter((call) => !kept.includes(call));
  const newBlocks =
    isUnderFirstRules() || cameUnderFirstRules(reply) ? [] : blocksForCalls(reply, added);
  const copy = new AIMessage({
    id: reply.id,
    name: reply.name,
    content:
      typeof content === 'string' ? content : [...withoutOtherCalls(content, kept), ...newBlocks],
    tool_calls: calls,
    invalid_tool_calls: invalidCalls,
    usage_metadata: reply.usage_metadata,
    additional_kwargs,
    response_metadata,
  });
  return markRulesVersion(copy, rulesVersionOf(reply));
}

function withoutOtherCalls(
  blocks: Exclude<MessageContent, string>,
  kept: ToolCall[],
): Exclude<MessageContent, string> {
  const dropped = blocks.filter(
    ({ type, id }) => CALL_BLOCKS.includes(type) && !kept.some((call) => call.id === id),
  );
  // Anthropic's streamed arguments follow their call as blocks of the same index.
  const isOrphan = ({ type, index }: (typeof blocks)[number]): boolean =>
    type === 'input_json_delta' && dropped.some((call) => call.index === index);
  return blocks.filter((block) => !dropped.includes(block) && !isOrphan(block));
}

/** A whole reply as the only chunk of a stream. */
export function toChunk(message: BaseMessage): AIMessageChunk {
  const { id, name, content, additional_kwargs, response_metadata } = message;
  const reply = AIMessage.isInstance(message) ? message : undefined;
  // Calls are numbered after the content, whose blocks share their indexes.
  const firstIndex = Array.isArray(content) ? content.length : 1;
  const calls = [...(reply?.tool_calls ?? []), ...(reply?.invalid_tool_calls ?? [])];
  // The text of an invalid call becomes a JSON string, which LangChain cannot complete to an object.
  const pieces = calls.map(
    (call, position): ToolCallChunk => ({
      type: 'tool_call_chunk',
      id: call.id,
      name: call.name,
      args: JSON.stringify(call.args ?? ''),
      index: firstIndex + position,
    }),
  );
  return new AIMessageChunk({
    ...{ id, name, content, additional_kwargs, response_metadata },
    usage_metadata: reply?.usage_metadata,
    tool_call_chunks: pieces,
  });
}
