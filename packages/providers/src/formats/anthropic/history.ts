import { isRecord } from '@agentrig/internal/unknown-values';
import type { ShapeReading } from '../../history/outline.js';
import type { HistoryFormat } from '../wire-format.js';

export const anthropicHistory: HistoryFormat = { readShape: readAnthropicShape };

/** Reads Anthropic's content blocks. Its messages are plain `{ role, content }`. */
function readAnthropicShape(block: Record<string, unknown>): ShapeReading | undefined {
  if (typeof block.tool_use_id === 'string') {
    return { result: { id: block.tool_use_id }, content: block.content };
  }
  switch (block.type) {
    case 'text':
      return 'text' in block ? { content: block.text } : undefined;
    case 'tool_use':
    case 'server_tool_use':
    case 'mcp_tool_use':
      return { call: { id: block.id }, content: block.name, data: block.input };
    case 'thinking':
      return { content: block.thinking, leadsToolLoop: typeof block.signature === 'string' };
    case 'redacted_thinking':
      return { encrypted: block.data, leadsToolLoop: true };
    case 'web_search_result':
      return { content: [block.title, block.url], encrypted: block.encrypted_content };
    case 'image':
      return { attachment: {} };
    case 'document':
      return isRecord(block.source) ? readDocument(block, block.source) : undefined;
    default:
      return undefined;
  }
}

function readDocument(
  { title, context }: Record<string, unknown>,
  source: Record<string, unknown>,
): ShapeReading {
  return source.type === 'text' || source.type === 'content'
    ? { content: [title, context, source.data, source.content] }
    : { content: [title, context], attachment: {} };
}
