import { mustBe } from '@agentrig/internal/arguments';
import { ProviderReportedError } from '../errors/provider-reported-error.js';
import { wrongShape } from '../errors/wrong-shape.js';
import { asFields, tryParse } from '../fields.js';
import { detectProvider } from '../read/detect-provider.js';
import type { Provider } from '../types.js';
import { frameDecoder } from './frame-decoder.js';
import { StreamCollector } from './stream-collector.js';

type Pieces = AsyncIterable<unknown> | Iterable<unknown>;

/**
 * Parsed chunks or an SDK's stream of them, Bedrock's `{ stream }`, or the raw body: a fetch
 * `Response`, or bytes or text, whole or in pieces.
 */
export type ProviderStreamSource =
  Pieces | ReadableStream | Response | { stream?: AsyncIterable<unknown> | undefined };

/**
 * Joins a stream into the provider's whole response, with all that must be echoed. It rejects on an
 * error event and on an end before the final event. To cancel, abort the request.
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
  const decoder = frameDecoder(collector.framing, (parsed) => {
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
  const candidate = Object(source);
  if (Symbol.asyncIterator in candidate || Symbol.iterator in candidate) return candidate;
  if (typeof candidate.getReader === 'function') return readAll(candidate);
  if (candidate.stream) return piecesOf(provider, candidate.stream);
  if (detectProvider(source)) throw wrongShape(provider, 'stream', source);
  throw mustBe('The stream', 'an iterable of chunks or bytes, or a Response', source);
}

function isRaw(value: unknown): value is Uint8Array | string {
  return typeof value === 'string' || ArrayBuffer.isView(value);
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
