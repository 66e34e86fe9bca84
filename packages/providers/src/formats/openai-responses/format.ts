import { asText } from '../../fields.js';
import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { usage } from './usage.js';

const stream: StreamFormat = {
  framing: 'sse',
  isChunk: (value) => asText(value.type).startsWith('response.'),
};

export const openaiResponses: WireFormat = {
  name: 'openai-responses',
  messages,
  usage,
  stream,
};
