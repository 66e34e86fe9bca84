import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ShapeReading } from '../../history/outline.js';
import type { HistoryFormat } from '../wire-format.js';

const TEXT_FORMATS: readonly unknown[] = ['txt', 'md', 'csv', 'html'];

export const bedrockHistory: HistoryFormat = { readShape: readBedrockShape };

/** Reads Converse content blocks. Its messages and its `{ text }` are shared with other formats. */
function readBedrockShape(block: Record<string, unknown>): ShapeReading | undefined {
  const { toolUse, toolResult, reasoningContent, document } = block;
  if (isRecord(toolUse)) {
    return { call: { id: toolUse.toolUseId }, content: toolUse.name, data: toolUse.input };
  }
  if (isRecord(toolResult)) {
    return { result: { id: toolResult.toolUseId }, content: toolResult.content };
  }
  if (isRecord(reasoningContent)) {
    return { content: readProperty(reasoningContent.reasoningText, 'text'), leadsToolLoop: true };
  }
  if (isRecord(document) && isRecord(document.source)) {
    return readDocument(document, document.source);
  }
  if (isRecord(readProperty(block.image ?? block.video ?? block.audio, 'source'))) {
    return { attachment: {} };
  }
  if (isRecord(block.cachePoint)) return {};
  return 'json' in block && Object.keys(block).length === 1 ? { data: block.json } : undefined;
}

function readDocument(
  { name, context, format }: Record<string, unknown>,
  source: Record<string, unknown>,
): ShapeReading {
  const text = source.text ?? source.content;
  if (text !== undefined) return { content: [name, context, text] };
  const mediaType = TEXT_FORMATS.includes(format) ? 'text/plain' : undefined;
  return { content: [name, context], attachment: { mediaType, source: source.bytes } };
}
