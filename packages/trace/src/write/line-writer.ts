import { causesOf } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import { isPromiseLike, readProperty } from '@agentrig/internal/unknown-values';
import { TraceWriteError } from '../errors.js';
import {
  ATTEMPT,
  FORMAT_VERSION,
  REDACTED,
  storedKey,
  type TraceAttributes,
  type TracedError,
  type TraceLine,
} from '../format.js';
import { memoize } from '../memoize.js';
import { headerBefore, type Redactor } from '../redactor.js';
import type { FileSink } from '../sinks/file-sink.js';
import type { TraceSink } from '../sinks/trace-sink.js';

/**
 * Where a recorder finds a tracer's writer, also in another installed release of this package. The
 * number is the version of the writer's shape: raise it if a member that `Recorder` uses changes.
 */
export const WRITER: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.trace.writer.1');

/** A `Tracer`, as a recorder sees it. */
export interface WriterHolder {
  readonly [WRITER]?: LineWriter;
}

/** A line, or a part of one, while it is being built. */
export type Fields = Record<string, unknown>;

type OnSettled = (sink: TraceSink, hasSucceeded: boolean) => void;

/**
 * A sink that has lost this many lines is taken to be down, and makes no more gaps until it is back.
 * Otherwise the sinks beside it would be sent the whole history with every call.
 */
const MAX_LOST_IN_A_ROW = 8;

/** Numbers one tracer's lines and hands them to its sinks, whose failures stop here. */
export class LineWriter {
  readonly attempt = randomId();
  /** The key that an attribute of this name is stored under. */
  readonly keyFor = memoize((name) => storedKey(this.redactor.text(name)));
  readonly #reported = new Set<string>();
  readonly #pending = new Map<Promise<unknown>, TraceSink>();
  /** How many lines in a row each failing sink has lost. */
  readonly #lostInARow = new Map<TraceSink, number>();
  #gaps = 0;
  #seq = 0;
  #ids = 0;
  #isClosed = false;

  constructor(
    readonly runId: string,
    readonly sinks: readonly (TraceSink & Partial<Pick<FileSink, 'countRotations'>>)[],
    readonly redactor: Redactor,
    readonly onError: (error: TraceWriteError) => unknown,
  ) {
    if (sinks.length > 0 && redactor.standIns && redactor.text(runId) !== runId) {
      this.report('The run id holds personal data or a secret, and is written as it is');
    }
  }

  /** Rises when a sink may lack a line, after which no line should depend on an earlier one. */
  countGaps(): number {
    return this.sinks.reduce((gaps, sink) => gaps + (sink.countRotations?.() ?? 0), this.#gaps);
  }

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
    for (const sink of this.sinks) {
      this.#deliver(sink, () => sink.write(line as TraceLine), this.#noteWrite);
    }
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

  #deliver(sink: TraceSink, action: () => unknown, onSettled?: OnSettled): void {
    try {
      const returned = action();
      if (!isPromiseLike(returned)) {
        onSettled?.(sink, true);
        return;
      }
      const settled: Promise<unknown> = Promise.resolve(returned)
        .then(
          () => onSettled?.(sink, true),
          (cause) => this.#reportSink(sink, cause, onSettled),
        )
        .then(() => this.#pending.delete(settled));
      this.#pending.set(settled, sink);
    } catch (cause) {
      this.#reportSink(sink, cause, onSettled);
    }
  }

  readonly #noteWrite: OnSettled = (sink, isWritten) => {
    if (isWritten) {
      if (this.#lostInARow.delete(sink)) this.#gaps++;
      return;
    }
    const lost = (this.#lostInARow.get(sink) ?? 0) + 1;
    this.#lostInARow.set(sink, lost);
    if (lost <= MAX_LOST_IN_A_ROW || this.sinks.length === 1) this.#gaps++;
  };

  #reportSink(sink: TraceSink, cause: unknown, onSettled: OnSettled | undefined): void {
    onSettled?.(sink, false);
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

const MAX_DEPTH = 32;
/** Shared references can make a small object graph exponentially large as JSON. */
const MAX_OBJECTS = 100_000;

interface Walk {
  readonly writer: LineWriter;
  readonly ancestors: object[];
  objects: number;
}

/** Copies attributes as redacted JSON values. Whatever they hold, this does not throw. */
export function copyAttributes(
  from: TraceAttributes | undefined,
  to: Fields,
  writer: LineWriter,
): void {
  if (from == null) return;
  const walk: Walk = { writer, ancestors: [from], objects: 0 };
  try {
    const isBag = typeof from === 'object' && !(from instanceof Error);
    const source = isBag ? withOwnKeys(from) : { value: from };
    for (const key of Object.keys(source)) {
      const value = copyProperty(source, key, walk);
      if (value !== undefined) to[writer.keyFor(key)] = value;
    }
  } catch (cause) {
    writer.report('Attributes could not be read and were left out', cause);
  }
}

function copyProperty(holder: object, key: string, walk: Walk): unknown {
  try {
    const value = (holder as Fields)[key];
    const { hides, standIns } = walk.writer.redactor;
    return hides(key, value) ? REDACTED : (standIns?.field(key, value) ?? copyValue(value, walk));
  } catch (cause) {
    walk.writer.report('An attribute could not be read and was stored as "[Unreadable]"', cause);
    return '[Unreadable]';
  }
}

function copyValue(value: unknown, walk: Walk): unknown {
  switch (typeof value) {
    case 'string':
      return walk.writer.redactor.text(value);
    case 'number':
      if (!Number.isFinite(value)) return String(value);
      return walk.writer.redactor.standIns?.field('', value) ?? value;
    case 'boolean':
      return value;
    case 'bigint':
      walk.writer.report('An attribute held a BigInt and was stored as a string');
      return walk.writer.redactor.text(String(value));
    case 'object':
      return value && copyNested(value, walk);
    default:
      return undefined;
  }
}

function copyNested(value: object, walk: Walk): unknown {
  const { ancestors, writer } = walk;
  if (value instanceof Error) return traceError(value, writer.redactor);
  if (ancestors.includes(value)) {
    writer.report('An attribute held a cycle and was stored as "[Circular]"');
    return '[Circular]';
  }
  if (ancestors.length > MAX_DEPTH || ++walk.objects > MAX_OBJECTS) {
    writer.report('An attribute was too deep or too large and was stored as "[Truncated]"');
    return '[Truncated]';
  }
  ancestors.push(value);
  try {
    return copyObject(value, walk);
  } finally {
    ancestors.pop();
  }
}

function copyObject(value: object, walk: Walk): unknown {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
    return `[${value.byteLength} bytes]`;
  if (value instanceof RegExp) return copyValue(String(value), walk);
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    return copyValue(value.toJSON(), walk);
  }
  if (Array.isArray(value) || value instanceof Set) {
    const { redactor } = walk.writer;
    return [...value].map((item, index, items) =>
      redactor.hides(headerBefore(items, index), item) ? REDACTED : (copyValue(item, walk) ?? null),
    );
  }
  const source = withOwnKeys(value);
  return Object.fromEntries(
    Object.keys(source).map((key) => [
      walk.writer.redactor.text(key),
      copyProperty(source, key, walk),
    ]),
  );
}

/** JSON would leave out the entries of a `Map`, `Headers` or `URLSearchParams`. */
function withOwnKeys(value: object): object {
  const hasPairs = Symbol.iterator in value && 'get' in value;
  return hasPairs ? Object.fromEntries(value as Iterable<[string, unknown]>) : value;
}

/** Takes named fields only, since SDK errors also carry the whole request. */
export function traceError(thrown: unknown, redactor: Redactor): TracedError {
  const read = (key: string): string | number | undefined => {
    const value = readProperty(thrown, key);
    if (typeof value === 'string') return redactor.text(value);
    return typeof value === 'number' ? value : undefined;
  };
  const innermost = causesOf(thrown).slice(1).at(-1);
  const code = read('code');
  const status = read('status') ?? read('statusCode');
  const stack = read('stack');
  return {
    name: String(read('name') ?? 'Error'),
    message: redactor.text(describeThrown(thrown)),
    ...(code !== undefined && { code }),
    ...(status !== undefined && { status }),
    ...(innermost !== undefined && { cause: redactor.text(describeThrown(innermost)) }),
    ...(typeof stack === 'string' && { stack }),
  };
}
