import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type ToolCallChunk,
} from '@langchain/core/messages';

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
