import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { TraceWriteError } from './errors.js';
import { snakeCase, type TraceAttributes } from './format.js';
import { createRedactor, type TraceRedaction } from './redactor.js';
import { sinksOf, type TraceTarget } from './sinks/trace-sink.js';
import { copyAttributes, type Fields, LineWriter, randomId, WRITER } from './write/line-writer.js';
import {
  activeSpanId,
  checkStreamSource,
  startSpan,
  type TraceParentOptions,
  type TraceSpan,
  type TraceStreamOptions,
  type TraceStreamSource,
  traceStream,
} from './write/span.js';

/** Options of `new Tracer`. */
export interface TracerOptions {
  /**
   * Names the run on every line. Each tracer that reuses an id is a new attempt. Default: a random
   * id.
   */
  readonly runId?: string | undefined;
  /** What to hide. Default: `true`, which hides well-known key names and API key shapes. */
  readonly redact?: TraceRedaction | undefined;
  /** Called once for each kind of problem, such as a full disk. Default: `console.warn`. */
  readonly onError?: ((error: TraceWriteError) => void) | undefined;
}

type Work<Result> = (span: TraceSpan) => Result;

/**
 * Writes one run's events and spans, each the moment it happens. Nothing that goes wrong in
 * tracing reaches the traced code.
 *
 * Several processes may append to one file, though not safely on a network file system. Missing
 * folders are created, and new files and folders are private to their owner. Attributes are
 * truncated, with a report to `onError`, past 32 levels or 100,000 objects.
 *
 * @example
 * const tracer = new Tracer('runs/ticket-42.jsonl');
 * const reply = await tracer.span('llm_call', { model }, async (span) => {
 *   const reply = await callModel();
 *   span.set({ input_tokens: 1200, output_tokens: 240 });
 *   return reply;
 * });
 * await tracer.close();
 */
export class Tracer {
  /** The `run_id` of every line. */
  readonly runId: string;
  readonly #writer: LineWriter;

  constructor(target: TraceTarget, options: TracerOptions = {}) {
    checkOptionNames('Tracer', options, ['runId', 'redact', 'onError']);
    const { runId = randomId(), redact, onError = warn } = options;
    if (typeof runId !== 'string' || !runId) throw mustBe('runId', 'a non-empty string', runId);
    if (typeof onError !== 'function') throw mustBe('onError', 'a function', onError);
    this.runId = runId;
    this.#writer = new LineWriter(runId, sinksOf(target), createRedactor(redact), onError);
    Object.defineProperty(this, WRITER, { value: this.#writer });
  }

  /** Writes that something happened. */
  event(name: string, attributes?: TraceAttributes, options?: TraceParentOptions): void {
    const writer = this.#writer;
    if (writer.sinks.length === 0) return;
    const line = writer.begin('event', name);
    copyAttributes(attributes, line, writer);
    const parentId = this.#parentId(options);
    if (parentId !== undefined) line.parent_id = parentId;
    writer.write(line);
  }

  /**
   * Writes any agentrig package's event, with its fields in snake case. It is bound to this tracer.
   *
   * @example
   * await retryCall(call, { onEvent: tracer.onEvent });
   */
  readonly onEvent = <Event extends { readonly type: string }>(event: Event): void => {
    if (this.#writer.sinks.length === 0) return;
    try {
      this.event(event.type, eventAttributes(event));
    } catch (cause) {
      this.#writer.report('An event could not be read and was left out', cause);
    }
  };

  /**
   * Times `work`, and returns its result or rethrows its error. Spans inside it become children.
   */
  span<Result>(name: string, work: Work<PromiseLike<Result>>): Promise<Result>;
  span<Result>(name: string, work: Work<Result>): Result;
  span<Result>(
    name: string,
    attributes: TraceAttributes | undefined,
    work: Work<PromiseLike<Result>>,
  ): Promise<Result>;
  span<Result>(name: string, attributes: TraceAttributes | undefined, work: Work<Result>): Result;
  span(name: string, second: TraceAttributes | undefined, third?: Work<unknown>): unknown {
    const [attributes, work] = third ? [second, third] : [undefined, second];
    if (typeof work !== 'function') throw mustBe("A span's last argument", 'a function', work);
    const span = this.startSpan(name, attributes);
    const succeed = (result: unknown): unknown => {
      span.end();
      return result;
    };
    const fail = (error: unknown): never => {
      span.fail(error);
      throw error;
    };
    try {
      return span.run(() => {
        const result: unknown = work(span);
        // A strict proxy throws when asked for a `then` that it lacks.
        return typeof readProperty(result, 'then') === 'function'
          ? Promise.resolve(result).then(succeed, fail)
          : succeed(result);
      });
    } catch (error) {
      return fail(error);
    }
  }

  /** Starts a span that you end yourself, for work whose start and end are separate callbacks. */
  startSpan(name: string, attributes?: TraceAttributes, options?: TraceParentOptions): TraceSpan {
    return startSpan(this.#writer, name, attributes, this.#parentId(options));
  }

  /**
   * Passes chunks through a span that starts now and ends when they end, fail or are abandoned.
   * It adds `time_to_first_chunk_ms` and `chunks`.
   *
   * @example
   * for await (const chunk of tracer.stream('llm_call', { model }, openStream)) show(chunk);
   */
  stream<Chunk>(name: string, source: TraceStreamSource<Chunk>): AsyncIterableIterator<Chunk>;
  stream<Chunk>(
    name: string,
    attributes: TraceAttributes | undefined,
    source: TraceStreamSource<Chunk>,
    options?: TraceStreamOptions<Chunk>,
  ): AsyncIterableIterator<Chunk>;
  stream<Chunk>(
    name: string,
    second: TraceAttributes | undefined,
    third?: TraceStreamSource<Chunk>,
    options: TraceStreamOptions<Chunk> = {},
  ): AsyncIterableIterator<Chunk> {
    const source = third ?? (second as TraceStreamSource<Chunk>);
    checkStreamSource(source);
    return traceStream(this.startSpan(name, third && second, options), source, options);
  }

  /**
   * Closes files at once and waits for other sinks. It never rejects. Work that is still running
   * goes on being traced, without leaving a file open.
   */
  close(): Promise<void> {
    return this.#writer.close();
  }

  #parentId(options: TraceParentOptions | undefined): string | undefined {
    return options?.parent === undefined ? activeSpanId(this.#writer) : options.parent?.id;
  }
}

function warn(error: TraceWriteError): void {
  console.warn(`agentrig: ${error.message}`);
}

/** The fields of another package's event, with their names in snake case. */
function eventAttributes(event: object): Fields {
  return Object.fromEntries(
    Object.keys(event)
      .filter((key) => key !== 'type')
      .map((key) => [snakeCase(key), readProperty(event, key)]),
  );
}
