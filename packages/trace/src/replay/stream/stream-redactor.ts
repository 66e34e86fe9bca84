import { isRecord } from '@agentrig/internal/unknown-values';
import { createRedactor, type Redactor } from '../../redactor.js';
import { decodeValue } from '../decode-value.js';
import { childPath, type Encoded, encodeValue } from '../encode-value.js';
import { frameText, parseFrame, redactFrame } from '../json-frame.js';
import { TextLane } from './text-lane.js';

interface StreamedText {
  readonly lane: TextLane;
  received: string;
  settled: string;
}

/**
 * Encodes the chunks of one stream, and hides the secrets that span several. A chunk is ready once
 * its text is settled. Others do not wait for it, so that a crash loses only the end of each text.
 */
export class StreamRedactor {
  readonly #redactor: Redactor;
  readonly #texts = new Map<string, StreamedText>();

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  /** Calls `onReady` once: now, during a later `push`, or during `end`. */
  push(chunk: unknown, onReady: (encoded: Encoded) => void): void {
    if (!this.#redactor.isOn) {
      onReady(encodeValue(chunk, this.#redactor));
      return;
    }
    // A copy, since the reader may change the chunk while it waits.
    const { stored, lost } = encodeValue(chunk, createRedactor(false));
    const copy = { chunk: decodeValue(stored) };
    // A client throws at once, and the process may be gone before the stream has ended.
    if (reportsError(copy.chunk)) this.end();
    const pieces = findPieces(copy);
    const settled: string[] = [];
    const changed: string[] = [];
    const finish = (value: unknown): void => {
      const encoded = encodeValue(value, exceptSettled(settled, this.#redactor));
      onReady({
        ...encoded,
        redacted: [...new Set([...changed, ...encoded.redacted].map(this.#redactor.text))],
        lost: [...new Set([...lost, ...encoded.lost].map(this.#redactor.text))],
      });
    };
    if (pieces.length === 0) finish(chunk);
    for (const piece of pieces) {
      this.#follow(piece, (safe) => {
        if (safe !== piece.text) {
          piece.replace(safe);
          changed.push(piece.path);
        }
        if (settled.push(safe) === pieces.length) finish(copy.chunk);
      });
    }
  }

  end(): void {
    for (const { lane } of this.#texts.values()) lane.end();
  }

  #follow({ lane, text, isCumulative }: Piece, settle: (safe: string) => void): void {
    let known = this.#texts.get(lane);
    if (!known || (isCumulative && !text.startsWith(known.received))) {
      known?.lane.end();
      known = { lane: new TextLane(this.#redactor), received: '', settled: '' };
      this.#texts.set(lane, known);
    }
    const whole = known;
    const added = isCumulative ? text.slice(whole.received.length) : text;
    whole.received += added;
    whole.lane.push(added, (safe) => {
      whole.settled += safe;
      settle(isCumulative ? whole.settled : safe);
    });
  }
}

/** Settled pieces were judged in their context. Alone, a harmless one can look like a secret. */
function exceptSettled(settled: readonly string[], redactor: Redactor): Redactor {
  const ofValues: Redactor = {
    ...redactor,
    text: (text) => (settled.includes(text) ? text : redactor.text(text)),
  };
  return {
    ...redactor,
    text: (text) =>
      settled.includes(text) ? text : (redactFrame(text, ofValues) ?? redactor.text(text)),
  };
}

const FAILURE = /^(?:error|response\.failed)$/;

/** Whether a chunk, or the event in it, is a provider's report that the stream has failed. */
function reportsError(chunk: unknown): boolean {
  if (!isRecord(chunk)) return false;
  const { body, error, type, event } = chunk;
  if (typeof body === 'string') return reportsError(parseFrame(body)?.json);
  if (isRecord(event)) {
    return Object.keys(event).some((key) => key.endsWith('Exception')) || reportsError(event);
  }
  return (
    Boolean(error) || [type, event].some((name) => typeof name === 'string' && FAILURE.test(name))
  );
}

/** A chunk's share of a text that other chunks continue. */
interface Piece {
  /** The same for the pieces of one text, such as one tool call's arguments. */
  readonly lane: string;
  readonly text: string;
  /** Whether it repeats all of the text so far, as LangChain's `block-delta` events do. */
  readonly isCumulative: boolean;
  /** Where it stands in the chunk. */
  readonly path: string;
  replace(text: string): void;
}

interface Place {
  readonly key: string;
  readonly lane: string;
  readonly path: string;
  readonly depth: number;
  readonly isCumulative: boolean;
  readonly isInFrame: boolean;
  replace(value: unknown): void;
}

/** The keys under which providers and frameworks stream text. Ids and names only repeat. */
const TEXT_KEY =
  /(?:text|delta|content|arg(?:ument)?s|input|json|thinking|reasoning|refusal|transcript|response|summary|stringValue)$/i;
/** An object under one of these arrived whole. */
const WHOLE_KEY = /^(?:arg(?:ument)?s|input|output|result)$/;
/** A block's first piece may stand under another of these than its later ones. */
const WRAPPER_KEY = /^(?:delta|content|content_block|fields)$/;
/** These events repeat a text that is complete. */
const CLOSING_EVENT = /(?:done|finish|completed)$/;
const INDEX_KEY = /index$/i;
const MAX_DEPTH = 16;

/** Finds the pieces in `holder.chunk` by shape, whichever stack it is from. They edit it in place. */
function findPieces(holder: { chunk: unknown }): Piece[] {
  return piecesIn(holder.chunk, {
    key: 'text',
    lane: '',
    path: '$',
    depth: 0,
    isCumulative: false,
    isInFrame: false,
    replace(value) {
      holder.chunk = value;
    },
  });
}

function piecesIn(value: unknown, place: Place): Piece[] {
  if (typeof value === 'string') return piecesInText(value, place);
  if (place.depth >= MAX_DEPTH || WHOLE_KEY.test(place.key)) return [];
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => piecesIn(item, inside(place, value, index, item)));
  }
  if (!isRecord(value) || isClosing(value)) return [];
  const here = {
    ...place,
    lane: place.lane + blockOf(value),
    isCumulative: place.isCumulative || value.type === 'block-delta',
  };
  return Object.entries(value).flatMap(([key, field]) =>
    piecesIn(field, inside(here, value, key, field)),
  );
}

function piecesInText(text: string, place: Place): Piece[] {
  const { key, lane, path, isCumulative, replace } = place;
  const frame = key === 'body' ? parseFrame(text) : undefined;
  if (frame) {
    return piecesIn(frame.json, {
      ...place,
      isInFrame: true,
      replace: () => replace(frameText(frame)),
    });
  }
  if (text === '' || !TEXT_KEY.test(key)) return [];
  const name = key === 'thinking' ? 'reasoning' : key;
  return [{ lane: `${lane}:${name}`, text, isCumulative, path, replace }];
}

function inside(place: Place, holder: object, key: string | number, child: unknown): Place {
  const isNamed = typeof key === 'string';
  const isStep = isNamed && !WRAPPER_KEY.test(key) && typeof child === 'object';
  return {
    ...place,
    key: isNamed ? key : '',
    lane: isStep ? `${place.lane}/${key}` : place.lane,
    path: place.isInFrame ? place.path : childPath(place.path, key),
    depth: place.depth + 1,
    replace(value) {
      Reflect.set(holder, key, value);
      if (place.isInFrame) place.replace(holder);
    },
  };
}

/** What tells texts apart that take turns. Gemini leaves out an index of 0. */
function blockOf(fields: Record<string, unknown>): string {
  const marks = Object.keys(fields).filter((key) => INDEX_KEY.test(key) && fields[key]);
  if (typeof fields.delta === 'string') marks.push('type', 'id');
  return marks.length > 0 ? JSON.stringify(marks.map((key) => [key, String(fields[key])])) : '';
}

function isClosing({ type, event = type }: Record<string, unknown>): boolean {
  return typeof event === 'string' && CLOSING_EVENT.test(event);
}
