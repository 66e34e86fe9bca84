import type { WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { stream } from './stream.js';
import { usage } from './usage.js';

export const openaiChat: WireFormat = { name: 'openai', messages, usage, stream };
