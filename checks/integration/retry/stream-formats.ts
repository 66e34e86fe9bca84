import { crc32 } from 'node:zlib';

/** The parts of a streamed answer, a byte to a character. */
export type Format = Record<'preamble' | 'text' | 'end' | 'overload', string>;

export const TEXT = 'Refunded';
const model = 'test-model';

const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`;
const event = (type: string, rest = {}): string => `event: ${type}\n${data({ type, ...rest })}`;
const line = (value: object): string => `${JSON.stringify(value)}\n`;
const choice = (delta: object, finish_reason: string | null = null): string =>
  data({ id: 'c', object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });
const candidate = (text: string, finishReason?: string): string =>
  data({ candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }] });
const turn = (content: string, done = false): string =>
  line({ model, message: { role: 'assistant', content }, done });
const usage = { input_tokens: 1, output_tokens: 1 };

export const openai: Format = {
  preamble: choice({ role: 'assistant', content: '' }),
  text: choice({ content: TEXT }),
  end: `${choice({}, 'stop')}data: [DONE]\n\n`,
  overload: data({ error: { type: 'server_error', message: 'The model is overloaded.' } }),
};
export const anthropic: Format = {
  preamble:
    event('message_start', { message: { id: 'm', role: 'assistant', model, content: [], usage } }) +
    event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
  text: event('content_block_delta', { index: 0, delta: { type: 'text_delta', text: TEXT } }),
  end:
    event('content_block_stop', { index: 0 }) +
    event('message_delta', { delta: { stop_reason: 'end_turn' }, usage }) +
    event('message_stop'),
  overload: event('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
};
export const gemini: Format = {
  preamble: candidate(''),
  text: candidate(TEXT),
  end: candidate('', 'STOP'),
  overload: line({ error: { code: 503, status: 'UNAVAILABLE', message: 'Overloaded.' } }),
};
export const ollama: Format = {
  preamble: turn(''),
  text: turn(TEXT),
  end: turn('', true),
  overload: line({ error: 'server busy' }),
};
export const bedrock: Format = {
  preamble: frame('event', 'messageStart', { role: 'assistant' }),
  text: frame('event', 'contentBlockDelta', { contentBlockIndex: 0, delta: { text: TEXT } }),
  end: frame('event', 'messageStop', { stopReason: 'end_turn' }),
  overload: frame('exception', 'serviceUnavailableException', { message: 'Unable to process.' }),
};

/** One message of AWS's binary event stream. */
function frame(kind: 'event' | 'exception', type: string, payload: object): string {
  const header = (name: string, value: string): string =>
    String.fromCharCode(name.length) + name + String.fromCharCode(7, 0, value.length) + value;
  const headers = header(':message-type', kind) + header(`:${kind}-type`, type);
  const rest = headers + JSON.stringify(payload);
  return withChecksum(withChecksum(uint32(rest.length + 16) + uint32(headers.length)) + rest);
}

function withChecksum(bytes: string): string {
  return bytes + uint32(crc32(Buffer.from(bytes, 'latin1')));
}

function uint32(value: number): string {
  return String.fromCharCode(...[24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff));
}
