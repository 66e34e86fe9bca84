import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { isGemini, messages } from './messages.js';
import { usage } from './usage.js';

const stream: StreamFormat = { framing: 'sse', isChunk: isGemini };

export const gemini: WireFormat = { name: 'gemini', messages, usage, stream };
