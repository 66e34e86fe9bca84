import { createParser } from 'eventsource-parser';
import { IncompleteResponseError } from '../errors/incomplete-response-error.js';
import { tryParse } from '../fields.js';
import type { StreamFormat } from '../wire-format.js';
import { awsEventDecoder } from './aws-event-decoder.js';

/** Turns the pieces of an HTTP body into parsed chunks, however they were split. */
export interface FrameDecoder {
  push(piece: Uint8Array | string): void;
  /** Drops a last frame that was cut short, which leaves the stream without its final event. */
  end(): void;
}

type OnChunk = (chunk: unknown) => void;

export function frameDecoder(framing: StreamFormat['framing'], onChunk: OnChunk): FrameDecoder {
  if (framing === 'aws-event-stream') return awsEventDecoder(onChunk);
  const text = new TextDecoder();
  let hasEnded = false;
  const feed = (framing === 'sse' ? sseFeeder : lineFeeder)((json) => {
    const chunk = tryParse(json);
    if (chunk !== undefined) onChunk(chunk);
    else if (!hasEnded) throw new IncompleteResponseError('had an event that is not JSON');
  });
  return {
    push: (piece) =>
      feed(typeof piece === 'string' ? piece : text.decode(piece, { stream: true }), false),
    end() {
      hasEnded = true;
      feed('\n\n', true);
    },
  };
}

type Feed = (text: string, isLast: boolean) => void;

function sseFeeder(onJson: (json: string) => void): Feed {
  // Gemini reports an error mid-stream as bare JSON, and so do servers that never began to stream.
  let outsideEvents = '';
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'error') onJson(asErrorEvent(data));
      else if (data.trim() !== '[DONE]' && data.trim() !== '') onJson(data);
    },
    onError({ line = '' }) {
      outsideEvents += line;
    },
  });
  return (text, isLast) => {
    parser.feed(text);
    if (isLast) onJson(outsideEvents);
  };
}

/** With some servers only the event's name says that it is an error. */
function asErrorEvent(data: string): string {
  const body = tryParse(data) ?? data;
  return JSON.stringify({ type: 'error', error: Object(body).error ?? body });
}

function lineFeeder(onJson: (json: string) => void): Feed {
  let pending = '';
  return (text) => {
    const [first, ...rest] = text.split('\n');
    pending += first;
    for (const next of rest) {
      if (pending.trim() !== '') onJson(pending);
      pending = next;
    }
  };
}
