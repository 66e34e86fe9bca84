import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import { isPromiseLike, readProperty } from '@agentrig/internal/unknown-values';
import { TraceWriteError } from '../errors.js';
import { ATTEMPT, FORMAT_VERSION, storedKey, type TraceLine } from '../format.js';
import { memoize } from '../memoize.js';
import type { Redactor } from '../redact/redactor.js';
import type { TraceSink } from '../sinks/trace-sink.js';
import type { Fields } from './copy-attributes.js';

/** Where a recorder finds a tracer's writer, also in another installed copy of this package. */
export const WRITER: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.trace.writer.1');

/** Numbers one tracer's lines and hands them to its sinks, whose failures stop here. */
export class LineWriter {
  readonly attempt = randomId();
  readonly keyFor = memoize((name) => storedKey(this.redactor.text(name)));
  readonly #reported = new Set<string>();
  readonly #pending = new Map<Promise<unknown>, TraceSink>();
  #seq = 0;
  #ids = 0;
  #isClosed = false;

  constructor(
    readonly runId: string,
    readonly sinks: readonly TraceSink[],
    readonly redactor: Redactor,
    readonly onError: (error: TraceWriteError) => unknown,
  ) {}

  newId(): string {
    return `${this.attempt}-${++this.#ids}`;
  }

  /** The keys that open every line. `seq` is filled in when the line is written. */
  begin(type: string, name: string, ts = timestamp()): Fields {
    const safeName = this.redactor.text(typeof name === 'string' ? name : describeThrown(name));
    return { v: FORMAT_VERSION, seq: 0, ts, run_id: this.runId, type, name: safeName };
  }

  write(line: Fields): void {
    line.seq = ++this.#seq;
    line[ATTEMPT] = this.attempt;
    for (const sink of this.sinks) this.#deliver(sink, () => sink.write(line as TraceLine));
  }

  /** Puts each sink's `runInSpan` around `callback`, which still runs once whatever those do. */
  wrapInSinks<Result>(spanId: string, callback: () => Result): () => Result {
    return this.sinks.reduceRight((inner, sink) => {
      if (!sink.runInSpan) return inner;
      return () => {
        let outcome: (() => Result) | undefined;
        const once = (): (() => Result) => (outcome ??= settle(inner));
        this.#deliver(sink, () => sink.runInSpan?.(spanId, () => void once()));
        return once()();
      };
    }, callback);
  }

  async close(): Promise<void> {
    const unclosed = this.#isClosed ? [] : this.sinks;
    this.#isClosed = true;
    for (const sink of unclosed) {
      const writes = [...this.#pending].filter(([, owner]) => owner === sink).map(([done]) => done);
      const close = (): unknown => sink.close?.();
      this.#deliver(sink, writes.length > 0 ? () => Promise.all(writes).then(close) : close);
    }
    await Promise.all(this.#pending.keys());
  }

  /** A full disk fails every write, so each kind of problem is reported once. */
  report(problem: string, cause?: unknown): void {
    if (this.#reported.has(problem)) return;
    this.#reported.add(problem);
    const detail = cause === undefined ? '' : `: ${this.redactor.text(describeThrown(cause))}`;
    emit(this.onError, new TraceWriteError(`${problem}${detail}`, { cause }));
  }

  #deliver(sink: TraceSink, action: () => unknown): void {
    try {
      const returned = action();
      if (!isPromiseLike(returned)) return;
      const settled: Promise<unknown> = Promise.resolve(returned)
        .catch((cause) => this.#reportSink(sink, cause))
        .then(() => this.#pending.delete(settled));
      this.#pending.set(settled, sink);
    } catch (cause) {
      this.#reportSink(sink, cause);
    }
  }

  #reportSink(sink: TraceSink, cause: unknown): void {
    const which = this.sinks.length > 1 ? `Sink ${this.sinks.indexOf(sink) + 1}` : 'The sink';
    const code = readProperty(cause, 'code');
    const kind = typeof code === 'string' ? ` with ${code}` : '';
    this.report(`${which} failed${kind}, so the trace lacks records`, cause);
  }
}

/** Runs `work` now. The function that it gives returns or throws what `work` did. */
function settle<Result>(work: () => Result): () => Result {
  try {
    const result = work();
    return () => result;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

export function randomId(): string {
  return crypto.randomUUID().slice(-12);
}

let formatted = { at: Number.NaN, text: '' };

/** Formatting a date costs as much as the rest of a record, and many share a millisecond. */
export function timestamp(): string {
  const at = Date.now();
  if (at !== formatted.at) formatted = { at, text: new Date(at).toISOString() };
  return formatted.text;
}
