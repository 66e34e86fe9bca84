import { asFields, type Fields, tryParse } from '../fields.js';
import { FORMATS } from '../formats/formats.js';
import { formatOfChunk, formatOfResponse } from './any-format.js';

/**
 * What the model generated, in the provider's own shape, from a response whose format is not known.
 * `pieces` are its body, or its stream's frames or events, which may stop anywhere.
 * It gives `undefined` for anything but a chat response.
 */
export function generatedIn(pieces: readonly unknown[]): unknown {
  const events = pieces.flatMap(eventsIn).map(asFields);
  const [first = {}] = events;
  const whole = events.length === 1 ? formatOfResponse(first) : undefined;
  return whole ? first[FORMATS[whole].replies.outputField] : generatedInStream(events);
}

/** A frame is JSON, or server-sent events. Gemini may send its chunks as one JSON array. */
function eventsIn(piece: unknown): unknown[] {
  if (typeof piece !== 'string') return [piece];
  const data = (): string[] => piece.match(/(?<=^data:).*/gm) ?? [];
  return [tryParse(piece) ?? tryParse(data().join('\n')) ?? data().map(tryParse)].flat();
}

function generatedInStream(events: readonly Fields[]): unknown {
  const name = events.map((event) => formatOfChunk(event)).find(Boolean);
  if (!name) return undefined;
  const { replies, stream } = FORMATS[name];
  const accumulator = stream.accumulate();
  let pendingText = '';
  let isComplete = false;
  for (const event of events.filter((event) => replies.chunks.isChunk(event))) {
    const kind = accumulator.push(event);
    pendingText += kind.pendingText ?? '';
    isComplete = kind.isFinal ?? isComplete;
  }
  return (!isComplete && pendingText) || (accumulator.response()[replies.outputField] ?? []);
}
