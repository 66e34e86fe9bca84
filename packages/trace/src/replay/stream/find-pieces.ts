import { isRecord } from '@agentrig/internal/unknown-values';
import { frameText, parseFrame } from '../json-frame.js';
import { childPath } from '../json-path.js';

/** A chunk's share of a text that other chunks continue. */
export interface Piece {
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
export function findPieces(holder: { chunk: unknown }): Piece[] {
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
    return value.flatMap((item, index) => piecesIn(item, inside(place, value, index)));
  }
  if (!isRecord(value) || isClosing(value)) return [];
  const here = {
    ...place,
    lane: place.lane + blockOf(value),
    isCumulative: place.isCumulative || value.type === 'block-delta',
  };
  return Object.entries(value).flatMap(([key, field]) => piecesIn(field, inside(here, value, key)));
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

function inside(place: Place, holder: object, key: string | number): Place {
  const isNamed = typeof key === 'string';
  const isStep = isNamed && !WRAPPER_KEY.test(key) && typeof Reflect.get(holder, key) === 'object';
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
