import type { WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { stream } from './stream.js';
import { usage } from './usage.js';

export const gemini: WireFormat = { name: 'gemini', messages, usage, stream };
