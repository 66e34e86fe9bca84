import type { StreamDialect } from '../describe/http-call.js';
import { readWhole, statusError } from '../whole/failed-reply.js';
import { FrameSplitter } from './frame-splitter.js';
import { type StreamPart, StreamReading } from './stream-reading.js';

const DONE = /^data: ?\[DONE\]/m;

/** Reads one attempt's response. If `enough` aborts, its body is taken to end there. */
export async function* readParts(
  response: Response,
  dialect: StreamDialect,
  enough: AbortSignal,
): AsyncGenerator<StreamPart> {
  if (response.status >= 400) throw statusError(await readWhole(response));
  const reading = new StreamReading(response, dialect);
  const splitter = new FrameSplitter(dialect.framing);
  const reader = response.body?.getReader();
  const hangUp = (): void => void reader?.cancel().catch(() => {});
  enough.addEventListener('abort', hangUp);
  try {
    yield reading.read('head');
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      for (const frame of splitter.push(next.value)) {
        const part = reading.read('event', frame);
        if (isLast(part, dialect)) return yield Object.assign(part, { kind: 'close' });
        yield part;
      }
    }
    yield reading.read('close', splitter.take());
  } finally {
    enough.removeEventListener('abort', hangUp);
    hangUp();
  }
}

/** Clients stop reading at OpenAI's `[DONE]` and at Ollama's final line, whatever follows. */
function isLast({ event, bytes, reading }: StreamPart, { framing }: StreamDialect): boolean {
  if (framing === 'ndjson') return reading.isComplete;
  return !event && DONE.test(new TextDecoder().decode(bytes));
}
