import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import type { TraceAttributes, TraceStatus } from '../format.js';
import { runInSpan } from './active-span.js';
import { copyAttributes, type Fields } from './copy-attributes.js';
import { type LineWriter, timestamp } from './line-writer.js';
import { traceError } from './trace-error.js';

/** A piece of work that is being timed. The first of `end`, `fail` and `abort` counts. */
export interface TraceSpan {
  /** The `span_id` of its records. */
  readonly id: string;
  /** Adds attributes, which are written when the span ends. */
  set(attributes: TraceAttributes): void;
  /** Calls `callback` with this span as the parent of whatever it traces. */
  run<Result>(callback: () => Result): Result;
  /** Ends the span as `ok`. */
  end(attributes?: TraceAttributes): void;
  /** Ends the span as `error`, unless `error` is an abort or a framework's control flow. */
  fail(error: unknown): void;
  /** Ends the span as `aborted`. */
  abort(reason?: unknown): void;
}

export function startSpan(
  writer: LineWriter,
  name: string,
  attributes: TraceAttributes | undefined,
  parentId: string | undefined,
): TraceSpan {
  const id = writer.newId();
  const ts = timestamp();
  const startedAt = performance.now();
  const fields: Fields = {};
  const ids = parentId === undefined ? { span_id: id } : { span_id: id, parent_id: parentId };
  let isOpen = writer.sinks.length > 0;

  function set(more: TraceAttributes | undefined): void {
    if (isOpen) copyAttributes(more, fields, writer);
  }

  function finish(status: TraceStatus, failure?: { readonly thrown: unknown }): void {
    if (!isOpen) return;
    isOpen = false;
    const outcome = { status, duration_ms: millisecondsSince(startedAt) };
    const error = failure && { error: traceError(failure.thrown, writer.redactor) };
    writer.write(Object.assign(writer.begin('span', name, ts), outcome, fields, ids, error));
  }

  set(attributes);
  if (isOpen) writer.write(Object.assign(writer.begin('span_start', name, ts), fields, ids));
  return {
    id,
    set,
    run: (callback) =>
      writer.sinks.length > 0
        ? runInSpan(writer, id, writer.wrapInSinks(id, callback))
        : callback(),
    end(more) {
      set(more);
      finish('ok');
    },
    fail(thrown) {
      // An interrupt's message is the payload that it carries, and it is no failure.
      if (isControlFlow(thrown)) finish('interrupted');
      else finish(isAbort(thrown) ? 'aborted' : 'error', { thrown });
    },
    abort: (reason) => finish('aborted', reason === undefined ? undefined : { thrown: reason }),
  };
}

export function millisecondsSince(start: number): number {
  return Math.round((performance.now() - start) * 100) / 100;
}

/** The OpenAI and Anthropic clients leave `name` at `Error`, so only the class tells. */
function isAbort(thrown: unknown): boolean {
  return (
    readProperty(thrown, 'name') === 'AbortError' ||
    readProperty(readProperty(thrown, 'constructor'), 'name') === 'APIUserAbortError'
  );
}
