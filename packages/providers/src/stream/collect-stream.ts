import { mustBe } from '@agentrig/internal/arguments';
import { IncompleteResponseError, ProviderReportedError } from '../errors.js';
import { asFields, type Fields, tryParse } from '../fields.js';
import { FORMATS, type FormatName, formatsOf, type Provider } from '../formats/formats.js';
import type { StreamAccumulator, WireFormat } from '../formats/wire-format.js';
import { detectProvider, formatOfChunk, reportedErrorIn } from '../read/any-format.js';
import { countsIn, modelOf } from '../read/find-usage.js';
import { wrongShape } from '../read/response-shape-error.js';
import type { Usage } from '../types.js';
import { isKeepAlive } from './any-chunk.js';

type Pieces = AsyncIterable<unknown> | Iterable<unknown>;

/**
 * Parsed chunks or an SDK's stream of them, Bedrock's `{ stream }`, or the raw body: a fetch
 * `Response`, or bytes or text, whole or in pieces.
 */
export type ProviderStreamSource =
  | Pieces
  | ReadableStream
  | Response
  | {
      /** The events of Bedrock's `ConverseStream` response. */
      stream?: AsyncIterable<unknown> | undefined;
    };

/**
 * Joins a stream into the provider's whole response, including the reasoning and signatures that
 * the next request needs. It rejects if the stream reports an error or ends before its final event.
 * To cancel, abort the request.
 *
 * A Chat Completions stream reports usage only with `stream_options: { include_usage: true }`.
 *
 * @typeParam Whole The SDK's type for a whole response. It is not checked.
 * @example
 * const stream = await client.chat.completions.create({ model, messages, stream: true });
 * const completion = await collectStream<OpenAI.ChatCompletion>('openai', stream);
 */
export async function collectStream<Whole = unknown>(
  provider: Provider,
  source: ProviderStreamSource,
): Promise<Whole> {
  const collector = new StreamCollector(provider);
  const [format] = formatsOf(provider);
  const decoder = FORMATS[format].stream.framing.decoder((parsed) => {
    // Without `alt=sse`, Gemini sends its chunks as one JSON array.
    for (const chunk of [parsed].flat()) collector.push(chunk);
  });
  for await (const piece of await piecesOf(provider, source)) {
    if (isRaw(piece)) decoder.push(piece);
    else collector.push(piece);
  }
  decoder.end();
  // OpenAI's and Anthropic's streams end quietly when aborted, which must not look retryable.
  const { signal } = asFields(asFields(source).controller);
  if (!collector.isComplete && signal instanceof AbortSignal) signal.throwIfAborted();
  return collector.end() as Whole;
}

async function piecesOf(provider: Provider, source: unknown): Promise<Pieces> {
  if (isRaw(source)) return [source];
  if (isResponse(source)) {
    if (source.ok) return source.body ? piecesOf(provider, source.body) : [];
    const text = await source.text();
    const body = tryParse(text) ?? (text || source.statusText);
    throw new ProviderReportedError(asFields(body).error ?? body, source);
  }
  if (isIterable(source)) return source;
  if (isReadable(source)) return readAll(source);
  const { stream } = asFields(source);
  if (stream) return piecesOf(provider, stream);
  if (detectProvider(source)) throw wrongShape(provider, 'stream', source);
  throw mustBe('The stream', 'an iterable of chunks or bytes, or a Response', source);
}

function isRaw(value: unknown): value is Uint8Array | string {
  return typeof value === 'string' || ArrayBuffer.isView(value);
}

function isIterable(value: unknown): value is Pieces {
  if (typeof value !== 'object' && typeof value !== 'function') return false;
  return value !== null && (Symbol.asyncIterator in value || Symbol.iterator in value);
}

function isReadable(value: unknown): value is ReadableStream {
  return typeof asFields(value).getReader === 'function';
}

function isResponse(value: unknown): value is Response {
  return typeof asFields(value).ok === 'boolean' && 'body' in asFields(value);
}

/** Not every browser's streams are iterable. */
async function* readAll(stream: ReadableStream): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** Follows a stream chunk by chunk. Everything but `end` takes constant time in its length. */
export class StreamCollector {
  /** Whether the model has generated anything yet. */
  hasContent = false;
  /** Whether the final event has come. Usage may still follow it. */
  isComplete = false;
  readonly #provider: Provider;
  readonly #formats: readonly FormatName[];
  #started: { format: WireFormat; accumulator: StreamAccumulator } | undefined;
  #firstUnknown: { chunk: unknown } | undefined;

  constructor(provider: Provider) {
    this.#provider = provider;
    this.#formats = formatsOf(provider);
  }

  get usage(): Usage | undefined {
    const started = this.#started;
    return started?.format.replies.usage.readUsage(countsIn(started.accumulator.head()));
  }

  get model(): string | undefined {
    return this.#started && modelOf(this.#started.accumulator.head());
  }

  /** Throws on an error event. An unknown event is skipped, since providers keep adding them. */
  push(chunk: unknown): void {
    const fields = asFields(chunk);
    const name = formatOfChunk(fields, this.#formats);
    if (name) {
      const format = FORMATS[name];
      this.#started ??= { format, accumulator: format.stream.accumulate() };
      const { hasContent = false, isFinal } = this.#started.accumulator.push(fields);
      this.hasContent ||= hasContent;
      this.isComplete = isFinal ?? this.isComplete;
    } else if (!isKeepAlive(fields)) {
      this.#firstUnknown ??= { chunk };
    }
    const reported = reportedErrorIn(fields);
    if (reported) throw new ProviderReportedError(reported, { usage: this.usage });
  }

  /** The whole response. Throws if the stream was not all there. */
  end(): Fields {
    if (this.#started && this.isComplete) return this.#started.accumulator.response();
    if (!this.#started && this.#firstUnknown) {
      throw wrongShape(this.#provider, 'stream', this.#firstUnknown.chunk);
    }
    throw new IncompleteResponseError('ended before its final event', this.usage);
  }
}
