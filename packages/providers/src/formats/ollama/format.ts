import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { usage } from './usage.js';

const stream: StreamFormat = {
  framing: 'ndjson',
  isChunk: (value) => typeof value.done === 'boolean',
};

export const ollama: WireFormat = { name: 'ollama', messages, usage, stream };
