import { isRecord } from '@agentrig/internal/unknown-values';
import { HISTORY_FORMATS } from '../formats/formats.js';
import type { MessageOutline, ShapeReader, ShapeReading } from './outline.js';

const PROVIDER_READERS = /* @__PURE__ */ providerReaders();

/**
 * Outlines one message of any provider's history, by its shape. It never throws: what it does not
 * recognize comes back as JSON text, less any media inside.
 *
 * @param readers Readers of further shapes, such as a framework's, which are asked first. Each part
 * is recognized by itself, so a framework's message may hold a provider's parts.
 * @example
 * outlineMessage({ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: '3' }] });
 * // { role: 'tool', texts: ['3'], results: ['a'], calls: [], media: [], … }
 */
export function outlineMessage(
  message: unknown,
  readers: readonly ShapeReader[] = [],
): MessageOutline {
  return new Outliner([...readers, ...PROVIDER_READERS]).outline(message);
}

function providerReaders(): readonly ShapeReader[] {
  const ofFormats = Object.values(HISTORY_FORMATS).map(({ readShape }) => readShape);
  return [...ofFormats, readUnknownAttachment];
}

/** Walks one message, and gathers what the readers find in it. */
class Outliner {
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

const MAX_DEPTH = 256;

/** A shared object is sent, and so counted, each time. The limit bounds the work. */
const MAX_REVISITS = 100_000;

/** Lets a walk over any object graph end, and end without an error. */
class WalkGuard {
  readonly #path: object[] = [];
  readonly #seen = new Set<object>();
  #revisits = 0;

  /** Runs `read`, unless `node` closes a cycle or lies too deep. A node that throws is skipped. */
  visit<Result>(node: object, read: () => Result): Result | undefined {
    if (this.#path.length >= MAX_DEPTH) return undefined;
    if (this.#seen.has(node) && (++this.#revisits > MAX_REVISITS || this.#path.includes(node))) {
      return undefined;
    }
    this.#seen.add(node);
    this.#path.push(node);
    try {
      return read();
    } catch {
      return undefined;
    } finally {
      this.#path.pop();
    }
  }
}

const BASE64_URL = /^data:([^,;]{0,100})[^,]{0,100};base64,/;
const TEXT_TYPE = /^text\b|^application\/(json|xml|yaml)\b/;

/** True for bytes and `data:` URLs, which are media wherever they turn up. */
function isInlineMedia(value: unknown): boolean {
  return typeof value === 'string' ? BASE64_URL.test(value) : isBytes(value);
}

/** True for typed arrays, buffers and blobs. */
function isBytes(value: unknown): boolean {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob;
}

/** The last resort for parts of no known format: a media type beside a payload. */
function readUnknownAttachment(node: Record<string, unknown>): ShapeReading | undefined {
  const mediaType = node.mediaType ?? node.mimeType ?? node.media_type ?? node.mime_type;
  const source = node.data ?? node.base64 ?? node.bytes ?? node.blob;
  return typeof mediaType === 'string' && source != null
    ? { attachment: { mediaType, source } }
    : undefined;
}

/** The text of an attached text file. Anything else, a link included, has none to be seen. */
function attachedText({
  mediaType,
  source,
}: NonNullable<ShapeReading['attachment']>): string | undefined {
  const header = typeof source === 'string' ? BASE64_URL.exec(source) : null;
  if (!TEXT_TYPE.test(String(header?.[1] ?? mediaType))) return undefined;
  try {
    const bytes =
      typeof source === 'string'
        ? Uint8Array.from(atob(source.slice(header?.[0].length)), (byte) => byte.charCodeAt(0))
        : source;
    const isReadable = bytes instanceof Uint8Array || bytes instanceof ArrayBuffer;
    return isReadable ? new TextDecoder().decode(bytes) : undefined;
  } catch {
    // Not base64, so it is a URL or a file id.
    return undefined;
  }
}
