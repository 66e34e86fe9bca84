import { isRecord } from '@agentrig/internal/unknown-values';
import { attachedText, isBytes, isInlineMedia } from './attachments.js';
import type { MessageOutline, ShapeReader, ShapeReading } from './outline.js';
import { WalkGuard } from './walk-guard.js';

/** Walks one message, and gathers what the readers find in it. */
export class Outliner {
  readonly #readers: readonly ShapeReader[];
  readonly #guard = new WalkGuard();
  readonly #found: MessageOutline = {
    role: 'user',
    texts: [],
    media: [],
    encryptedLength: 0,
    calls: [],
    results: [],
    continues: false,
    leadsToolLoop: false,
  };
  #itemsInResults = 0;

  constructor(readers: readonly ShapeReader[]) {
    this.#readers = readers;
  }

  outline(message: unknown): MessageOutline {
    const found = this.#found;
    const reading = this.#addContent(message);
    if (reading?.role) {
      found.role = reading.role;
      found.continues = reading.continues ?? false;
    } else if (typeof message !== 'string' && found.results.length === 0) {
      // An item without a role is most likely a new kind of model output.
      found.role = 'assistant';
      found.continues = true;
    }
    const isOnlyResults = found.results.length > 0 && this.#itemsInResults >= this.#items;
    if (found.role === 'user' && isOnlyResults) found.role = 'tool';
    return found;
  }

  get #items(): number {
    return this.#found.texts.length + this.#found.media.length;
  }

  #addContent(value: unknown): ShapeReading | undefined {
    if (typeof value !== 'object' || value === null) return void this.#addData(value);
    return this.#guard.visit(value, () => {
      if (Array.isArray(value)) return void value.forEach((part) => void this.#addContent(part));
      const reading = this.#addKnown(value);
      if (!reading) this.#addText(this.#objectJson(value, 'unknown'));
      return reading;
    });
  }

  #addKnown(node: object): ShapeReading | undefined {
    if (!isRecord(node)) return undefined;
    for (const read of this.#readers) {
      const reading = read(node);
      if (!reading) continue;
      this.#addReading(reading, node);
      return reading;
    }
    return undefined;
  }

  #addReading(reading: ShapeReading, node: object): void {
    const found = this.#found;
    const itemsBefore = this.#items;
    this.#addContent(reading.content);
    this.#addData(reading.data);
    if (reading.attachment) {
      const text = attachedText(reading.attachment);
      if (text === undefined) found.media.push(node);
      this.#addText(text);
    }
    if (typeof reading.encrypted === 'string') found.encryptedLength += reading.encrypted.length;
    if (reading.leadsToolLoop) found.leadsToolLoop = true;
    if (reading.call) found.calls.push(idOf(reading.call));
    if (reading.result) {
      found.results.push(idOf(reading.result));
      this.#itemsInResults += this.#items - itemsBefore;
    }
  }

  #addData(value: unknown): void {
    if (value != null) this.#addText(typeof value === 'string' ? value : this.#json(value, 'data'));
  }

  #addText(text: string | undefined): void {
    if (text) this.#found.texts.push(text);
  }

  /** Like `JSON.stringify`, but it cannot fail, and it takes out whatever is not sent as text. */
  #json(value: unknown, kind: 'data' | 'unknown'): string | undefined {
    if (typeof value === 'bigint') return String(value);
    if (typeof value === 'function') return undefined;
    if (typeof value === 'object' && value !== null) {
      return this.#guard.visit(value, () =>
        kind === 'unknown' && this.#addKnown(value) ? 'null' : this.#objectJson(value, kind),
      );
    }
    if (kind === 'unknown' && isInlineMedia(value)) return void this.#found.media.push(value);
    return JSON.stringify(value);
  }

  #objectJson(value: object, kind: 'data' | 'unknown'): string | undefined {
    if (isBytes(value)) return void this.#found.media.push(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.#json(item, kind)).join()}]`;
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      return this.#json(value.toJSON(), kind);
    }
    const fields = Object.entries(value).flatMap(([name, field]) => {
      const json = this.#json(field, kind);
      return json === undefined ? [] : `${JSON.stringify(name)}:${json}`;
    });
    return `{${fields.join()}}`;
  }
}

function idOf({ id }: { id: unknown }): string {
  return typeof id === 'string' ? id : '';
}
