import { anthropic } from '../../formats/anthropic/format.js';
import { bedrock } from '../../formats/bedrock/format.js';
import { gemini } from '../../formats/gemini/format.js';
import { ollama } from '../../formats/ollama/format.js';
import { openaiChat } from '../../formats/openai-chat/format.js';
import { openaiResponses } from '../../formats/openai-responses/format.js';
import type { FormatName, WireFormat } from '../../wire-format.js';

export const FORMAT_NAMED: Record<FormatName, WireFormat> = {
  openai: openaiChat,
  'openai-responses': openaiResponses,
  anthropic,
  gemini,
  bedrock,
  ollama,
};
