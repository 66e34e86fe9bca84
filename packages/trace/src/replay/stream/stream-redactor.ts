import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { encodeValue } from '../../encoding/encode-value.js';
import { memoize } from '../../memoize.js';
import type { Lane, Redactor } from '../../redactor.js';
import { type JsonFrame, redactFrame, redactParsedFrame } from '../json-frame.js';
import { type Flaw, type Redacted, StoredRedactor } from '../redact-stored.js';
import { ChunkPieces, type Piece } from './find-pieces.js';
import { TextLane } from './text-lane.js';

interface StreamedText {
  readonly lane: Lane;
  /** Takes what `lane` has settled. */
  readonly standIns: Lane | undefined;
  received: string;
  settled: string;
  hasMask: boolean;
}

/** Keys, ids and names are shorter, and repeat in every chunk. */
const LONGEST_REMEMBERED_TEXT = 100;

/**
 * Encodes the chunks of one stream, and hides the secrets that span several. A chunk is ready once
 * its text is settled. Others do not wait for it, so that a crash loses only the end of each text.
 */
export class StreamRedactor {
  readonly #redactor: Redactor;
  readonly #texts = new Map<string, StreamedText>();
  readonly #redactShortText: (text: string) => string;

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
    this.#redactShortText = memoize((text) => redactor.text(text));
  }

  /** Calls `onReady` once: now, during a later `push`, or during `end`. */
  push(chunk: unknown, onReady: (safe: Redacted) => void): void {
    // A snapshot, since the reader may change the chunk while it waits.
    const stored = encodeValue(chunk);
    if (!this.#redactor.isOn) {
      onReady(new StoredRedactor(this.#redactor, { remembers: false }).redact(stored));
      return;
    }
    const found = new ChunkPieces(stored);
    // A client throws at once, and the process may be gone before the stream has ended.
    if (reportsError(stored, found.frames)) this.end();
    const settled: string[] = [];
    const changed: string[] = [];
    if (found.pieces.length === 0) onReady(this.#redactRest(found, settled, changed));
    for (const piece of found.pieces) {
      this.#follow(piece, (safe, isMasked) => {
        const path = safe === piece.text ? undefined : found.replace(piece, safe);
        if (path !== undefined && isMasked) changed.push(path);
        if (settled.push(safe) < found.pieces.length) return;
        onReady(this.#redactRest(found, settled, changed));
      });
    }
  }

  end(): void {
    for (const text of this.#texts.values()) endText(text);
  }

  #follow(
    { lane, text, isCumulative }: Piece,
    settle: (safe: string, isMasked: boolean) => void,
  ): void {
    let known = this.#texts.get(lane);
    if (!known || (isCumulative && !text.startsWith(known.received))) {
      if (known) endText(known);
      known = this.#openText();
      this.#texts.set(lane, known);
    }
    const whole = known;
    const added = isCumulative ? text.slice(whole.received.length) : text;
    whole.received += added;
    whole.lane.push(added, (masked) => {
      whole.hasMask ||= masked !== added;
      const isMasked = isCumulative ? whole.hasMask : masked !== added;
      const finish = (safe: string): void => {
        whole.settled += safe;
        settle(isCumulative ? whole.settled : safe, isMasked);
      };
      if (whole.standIns) whole.standIns.push(masked, finish);
      else finish(masked);
    });
  }

  #openText(): StreamedText {
    const { standIns } = this.#redactor;
    const lane = new TextLane(standIns?.secrets ?? this.#redactor);
    return { lane, standIns: standIns?.openLane(), received: '', settled: '', hasMask: false };
  }

  /** Settled pieces were judged in their context. Alone, a harmless one can look like a secret. */
  #redactRest(
    { chunk, frames }: ChunkPieces,
    settled: readonly string[],
    changed: readonly string[],
  ): Redacted {
    const { isOn, hides, standIns } = this.#redactor;
    const ofValues: Redactor = {
      isOn,
      hides,
      standIns,
      text: (text) => (settled.includes(text) ? text : this.#redactText(text)),
    };
    const ofChunk: Redactor = {
      isOn,
      hides,
      standIns,
      text(text) {
        if (!text.includes('{') || settled.includes(text)) return ofValues.text(text);
        const frame = frames.get(text);
        if (frame) return redactParsedFrame(frame, ofValues) ?? text;
        return redactFrame(text, ofValues) ?? ofValues.text(text);
      },
    };
    const rest = new StoredRedactor(ofChunk, { remembers: false }).redact(chunk);
    if (changed.length === 0) return rest;
    const paths = new Set(changed.map((path) => this.#redactor.text(path)));
    const hidden = Array.from(paths, (path): Flaw => ({ kind: 'redacted', path }));
    const others = rest.flaws.filter(({ kind, path }) => kind !== 'redacted' || !paths.has(path));
    return { stored: rest.stored, flaws: [...hidden, ...others] };
  }

  #redactText(text: string): string {
    const isShort = text.length <= LONGEST_REMEMBERED_TEXT;
    return isShort ? this.#redactShortText(text) : this.#redactor.text(text);
  }
}

function endText({ lane, standIns }: StreamedText): void {
  lane.end();
  standIns?.end();
}

const FAILURE = /^(?:error|response\.failed)$/;

/** Whether an encoded chunk, or the event in it, is a provider's report that the stream has failed. */
function reportsError(chunk: unknown, frames: ReadonlyMap<string, JsonFrame>): boolean {
  if (!isRecord(chunk)) return false;
  const { body, error, type, event } = chunk;
  if (typeof body === 'string') return reportsError(frames.get(body)?.json, frames);
  if (isRecord(event) && isPresent(event)) {
    const isException = Object.keys(event).some((key) => key.endsWith('Exception'));
    return isException || reportsError(event, frames);
  }
  return isPresent(error) || isFailure(type) || isFailure(event);
}

function isPresent(field: unknown): boolean {
  return Boolean(field) && readProperty(field, '$') !== 'undefined';
}

function isFailure(name: unknown): boolean {
  return typeof name === 'string' && FAILURE.test(name);
}
