import { asList } from '../../fields.js';
import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { usage } from './usage.js';

const stream: StreamFormat = {
  framing: 'sse',
  isChunk(value) {
    const [choice] = asList(value.choices);
    if (choice) return !choice.message || 'delta' in choice;
    return Array.isArray(value.choices) || value.object === 'chat.completion.chunk';
  },
};

export const openaiChat: WireFormat = { name: 'openai', messages, usage, stream };
