import type { ModelCodec } from '@agentrig/internal/model-layer';
import type { Fields } from '../../../fields.js';
import type { StreamDialect } from '../describe/http-call.js';
import { type RecordedHead, recordHead, reviveHead } from '../response-head.js';
import { restoreBody, type StoredBody, storeBody } from '../stored-body.js';
import { frameOfEvent } from './aws-events.js';
import { type StreamPart, StreamReading } from './stream-reading.js';

type RecordedPart =
  | { readonly kind: 'event' | 'close'; readonly body: StoredBody }
  | { readonly kind: 'aws-event'; readonly event: Fields };

/**
 * Bedrock's frames are recorded as the JSON in them, and built anew on replay. As bytes they would
 * hide secrets from redaction, and redaction would break their checksums.
 */
export function partCodec(dialect: StreamDialect): ModelCodec<StreamPart> {
  const isBinary = dialect.framing === 'aws-event-stream';
  let reading: StreamReading | undefined;
  return {
    encode({ kind, reading, bytes, event }): RecordedHead | RecordedPart {
      if (kind === 'head') return recordHead(reading.head);
      if (!isBinary) return { kind, body: storeBody(bytes) };
      return event ? { kind: 'aws-event', event } : { kind, body: kind === 'close' ? '' : bytes };
    },
    decode(recorded) {
      const part = recorded as RecordedHead | RecordedPart;
      if (!reading || !('kind' in part)) {
        reading = new StreamReading(reviveHead(part as RecordedHead), dialect);
        return reading.read('head');
      }
      return part.kind === 'aws-event'
        ? reading.read('event', frameOfEvent(part.event))
        : reading.read(part.kind, restoreBody(part.body));
    },
  };
}
