import { encodeAwsEvent } from '../stream/encode-aws-event.js';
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

export const awsEventStream: Framing = {
  contentType: 'application/vnd.amazon.eventstream',
  encode: (frame) => encodeAwsEvent(frame.name ?? '', json(frame)),
};

function json({ data }: Frame): string {
  return typeof data === 'string' ? data : JSON.stringify(data);
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
