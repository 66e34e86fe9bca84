import { readAnthropicShape } from '../formats/anthropic/history.js';
import { readBedrockShape } from '../formats/bedrock/history.js';
import { readGeminiShape } from '../formats/gemini/history.js';
import { readOllamaShape } from '../formats/ollama/history.js';
import { readChatShape } from '../formats/openai-chat/history.js';
import { readResponsesShape } from '../formats/openai-responses/history.js';
import { readUnknownAttachment } from './attachments.js';
import type { MessageOutline, ShapeReader } from './outline.js';
import { Outliner } from './outliner.js';

/** Chat comes late because it takes any `{ role, content }`, which most formats share. */
const PROVIDER_READERS: readonly ShapeReader[] = [
  readResponsesShape,
  readAnthropicShape,
  readGeminiShape,
  readBedrockShape,
  readOllamaShape,
  readChatShape,
  readUnknownAttachment,
];

/**
 * Outlines one message of any provider's history, by its shape. It never throws: what it does not
 * recognise comes back as JSON text, less any media inside.
 *
 * @param readers Readers of further shapes, such as a framework's, which are asked first. Each part
 * is recognised by itself, so a framework's message may hold a provider's parts.
 * @example
 * outlineMessage({ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: '3' }] });
 * // { role: 'tool', texts: ['3'], results: ['a'], calls: [], media: [], … }
 */
export function outlineMessage(
  message: unknown,
  readers: readonly ShapeReader[] = [],
): MessageOutline {
  return new Outliner([...readers, ...PROVIDER_READERS]).outline(message);
}
