import { IncompleteResponseError } from '../errors/incomplete-response-error.js';
import { ProviderReportedError } from '../errors/provider-reported-error.js';
import { reportedErrorIn } from '../errors/reported-error-in.js';
import { wrongShape } from '../errors/wrong-shape.js';
import { asFields, type Fields } from '../fields.js';
import { accumulatorFor } from '../formats/accumulator-for.js';
import { formatsOf } from '../formats/formats.js';
import { countsIn } from '../read/counts.js';
import { modelOf } from '../read/model-of.js';
import type { Provider, Usage } from '../types.js';
import type { StreamAccumulator, StreamFormat, WireFormat } from '../wire-format.js';

/** Follows a stream chunk by chunk. Everything but `end` takes constant time in its length. */
export class StreamCollector {
  /** Whether the model has generated anything yet. */
  hasContent = false;
  /** Whether the final event has come. Usage may still follow it. */
  isComplete = false;
  readonly #provider: Provider;
  readonly #formats: readonly WireFormat[];
  #started: { format: WireFormat; accumulator: StreamAccumulator } | undefined;
  #firstStranger: { chunk: unknown } | undefined;

  constructor(provider: Provider) {
    this.#provider = provider;
    this.#formats = formatsOf(provider);
  }

  get framing(): StreamFormat['framing'] {
    return this.#formats[0]?.stream.framing ?? 'sse';
  }

  get usage(): Usage | undefined {
    const started = this.#started;
    return started?.format.usage.read(asFields(countsIn(started.accumulator.head())));
  }

  get model(): string | undefined {
    return this.#started && modelOf(this.#started.accumulator.head());
  }

  /** Throws on an error event. An unknown event is skipped, since providers keep adding them. */
  push(chunk: unknown): void {
    const fields = asFields(chunk);
    const format = this.#formats.find(({ stream }) => stream.isChunk(fields));
    if (format) {
      this.#started ??= { format, accumulator: accumulatorFor(format) };
      const { hasContent = false, isFinal } = this.#started.accumulator.push(fields);
      this.hasContent ||= hasContent;
      this.isComplete = isFinal ?? this.isComplete;
    } else if (fields.type !== 'ping' && fields.type !== 'keepalive') {
      this.#firstStranger ??= { chunk };
    }
    const reported = reportedErrorIn(fields);
    if (reported) throw new ProviderReportedError(reported, { usage: this.usage });
  }

  /** The whole response. Throws if the stream was not all there. */
  end(): Fields {
    if (this.#started && this.isComplete) return this.#started.accumulator.response();
    if (!this.#started && this.#firstStranger) {
      throw wrongShape(this.#provider, 'stream', this.#firstStranger.chunk);
    }
    throw new IncompleteResponseError('ended before its final event', this.usage);
  }
}
