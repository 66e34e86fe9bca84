import { asFields } from '../../fields.js';
import type { StreamFormat, WireFormat } from '../../wire-format.js';
import { messages } from './messages.js';
import { usage } from './usage.js';

const EVENT = /^(message(Start|Stop)|contentBlock(Start|Delta|Stop))$/;

const stream: StreamFormat = {
  framing: 'aws-event-stream',
  isChunk: (value) =>
    Object.keys(value).some((key) => EVENT.test(key)) || 'usage' in asFields(value.metadata),
};

export const bedrock: WireFormat = { name: 'bedrock', messages, usage, stream };
