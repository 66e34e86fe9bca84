import type { ShapeReading } from '../../history/outline.js';
import { readChatShape } from '../openai-chat/history.js';
import type { HistoryFormat } from '../wire-format.js';

export const ollamaHistory: HistoryFormat = { readShape: readOllamaShape };

/** Reads what Ollama adds to a Chat Completions message: `thinking`, and bare base64 `images`. */
function readOllamaShape(node: Record<string, unknown>): ShapeReading | undefined {
  if (typeof node.role !== 'string' || !(node.images || node.thinking)) return undefined;
  const reading = readChatShape(node);
  const images = Array.isArray(node.images) ? node.images : [];
  const parts = images.map((image: unknown) => ({ type: 'image', image }));
  return { ...reading, content: [node.thinking, reading?.content, parts] };
}
