import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { fieldsExcept, roleNamed, type ShapeReading } from '../../history/outline.js';
import type { HistoryFormat } from '../wire-format.js';

export const openaiChatHistory: HistoryFormat = { readShape: readChatShape };

/** Reads Chat Completions messages and parts, and the `{ role, content }` that others share. */
export function readChatShape(node: Record<string, unknown>): ShapeReading | undefined {
  if (typeof node.role === 'string') return readMessage(node);
  const call = node.function ?? node.custom;
  // A tool's spec has a `function` too, but no arguments.
  if (isRecord(call) && ('arguments' in call || 'input' in call)) {
    return { call: { id: node.id }, content: call.name, data: call.arguments ?? call.input };
  }
  switch (node.type) {
    case 'refusal':
      return { content: node.refusal };
    case 'file':
      return { attachment: { source: readProperty(node.file, 'file_data') } };
    case 'image_url':
    case 'input_audio':
    case 'audio_url':
    case 'video_url':
    case 'document_url':
      return { attachment: {} };
    default:
      return undefined;
  }
}

function readMessage(message: Record<string, unknown>): ShapeReading {
  const role = roleNamed(message.role);
  const hasBody = 'content' in message || 'tool_calls' in message || 'function_call' in message;
  return {
    role,
    content: [
      message.name,
      message.reasoning_content ?? message.reasoning,
      hasBody ? [message.content, message.refusal] : fieldsExcept(message, 'role', 'name', 'audio'),
      message.tool_calls,
      // Snowflake sends a blank `function_call` and a blank `audio` with every message.
      readProperty(message.function_call, 'name') && { function: message.function_call },
    ],
    ...(Boolean(readProperty(message.audio, 'id')) && { attachment: {} }),
    ...(role === 'tool' && { result: { id: message.tool_call_id } }),
  };
}
