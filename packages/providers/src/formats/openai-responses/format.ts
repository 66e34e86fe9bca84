import type { WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { stream } from './stream.js';
import { usage } from './usage.js';

export const openaiResponses: WireFormat = {
  name: 'openai-responses',
  messages,
  usage,
  stream,
};
