import type { Frame } from './dialect.js';

/** How a stream's events become bytes. */
export interface Framing {
  readonly contentType: string;
  encode(frame: Frame): Uint8Array;
}

export const serverSentEvents: Framing = {
  contentType: 'text/event-stream',
  encode: (frame) => utf8(`${frame.name ? `event: ${frame.name}\n` : ''}data: ${json(frame)}\n\n`),
};

export const jsonLines: Framing = {
  contentType: 'application/x-ndjson',
  encode: (frame) => utf8(`${json(frame)}\n`),
};

/** AWS's binary messages: two lengths and their checksum, headers, the payload, a checksum of all. */
export const awsEventStream: Framing = {
  contentType: 'application/vnd.amazon.eventstream',
  encode(frame) {
    const { name = '' } = frame;
    const kind = name.endsWith('Exception') ? 'exception' : 'event';
    const headers = [
      ...stringHeader(':message-type', kind),
      ...stringHeader(`:${kind}-type`, name),
      ...stringHeader(':content-type', 'application/json'),
    ];
    const payload = utf8(json(frame));
    const lengths = [...uint32(16 + headers.length + payload.length), ...uint32(headers.length)];
    const message = [...lengths, ...uint32(crc32(lengths)), ...headers, ...payload];
    return Uint8Array.from([...message, ...uint32(crc32(message))]);
  },
};

const STRING_HEADER_TYPE = 7;

function stringHeader(name: string, value: string): number[] {
  return [name.length, ...utf8(name), STRING_HEADER_TYPE, 0, value.length, ...utf8(value)];
}

function uint32(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function crc32(bytes: readonly number[]): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function json({ data }: Frame): string {
  return typeof data === 'string' ? data : JSON.stringify(data);
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
