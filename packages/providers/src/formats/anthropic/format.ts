import { asText } from '../../fields.js';
import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { usage } from './usage.js';

const stream: StreamFormat = {
  framing: 'sse',
  isChunk: (value) => /^(message|content_block)_(start|delta|stop)$/.test(asText(value.type)),
};

export const anthropic: WireFormat = { name: 'anthropic', messages, usage, stream };
