// The trace format, version 1. `docs/reference/trace-format.md` introduces it. A reader follows
// these rules:
//
// - Only `type` and `name` are required. A line without `v` is version 1. Unknown types are ignored.
// - A byte order mark, UTF-16, CRLF and blank lines are accepted. A line may have up to 256 MB.
// - A span's two lines make one record, with the `seq` of the first. A start without an end has the
//   status `unfinished`. `END_SEQ` and `OPEN_MS` name the keys that the reader adds.
// - A damaged line, or one of a later version, is skipped with a warning that gives its number.
// - A writer starts a new line if the file ends in a torn one. A record that was appended straight
//   after another process's torn line is recovered, although tools such as `jq` see one bad line.
// - A file that has text but no record, or that opens with 1,000 bad lines, is not a trace.
//
// On an `llm_call` span, `api` names whose API was called if `provider` does not tell. A stream that
// lacks its final chunk ends that span with the error `TruncatedStreamError`. A rig's `run` span
// lasts as long as the stream that the run returned.

import { memoize } from './memoize.js';

export const FORMAT_VERSION = 1;

/** Tells apart the tracers that used one run id. */
export const ATTEMPT = 'agentrig.attempt';

/** On an unfinished span: how long it had been open when its run wrote its last line. */
export const OPEN_MS = 'agentrig.open_ms';

/** On a span that was read from its two lines: the `seq` of the second. */
export const END_SEQ = 'agentrig.end_seq';

/** The event for each call that a resumed run takes from its journal. */
export const SERVED_EVENT = 'run.served';

/** Stands where a secret was. */
export const REDACTED = '[REDACTED]';

/** What you say about a span or an event. Values are stored as JSON, with secrets redacted. */
export type TraceAttributes = object;

/**
 * How a span ended. `aborted` is an abort or a stream left early, `interrupted` is a framework
 * pausing or redirecting the run, and `unfinished` is a span whose end was never written.
 */
export type TraceStatus = 'ok' | 'error' | 'aborted' | 'interrupted' | 'unfinished';

/** What a trace keeps of an error. */
export interface TracedError {
  /** The error's name, such as `TypeError`. */
  readonly name: string;
  /** The error's message, redacted. */
  readonly message: string;
  /** The error's `code`, if it had one. */
  readonly code?: string | number;
  /** The HTTP status, where the error had one. */
  readonly status?: string | number;
  /** The message of the innermost error that this one wraps. */
  readonly cause?: string;
  /** The stack trace, redacted. */
  readonly stack?: string;
}

/** One line of a trace file, as a sink receives it. Any other key is an attribute. */
export interface TraceLine {
  /** The version of the format. */
  readonly v: number;
  /** Counts one tracer's lines from 1. */
  readonly seq: number;
  /** When the event happened or the span started, in ISO 8601. */
  readonly ts: string;
  /** The run that the line belongs to. */
  readonly run_id: string;
  /** `event`, `span_start`, `span`, or one of a recording's types. Ignore those you do not know. */
  readonly type: string;
  /** What happened, such as `llm_call`. In a recording, the model or the tool. */
  readonly name: string;
  /** How a span ended. */
  readonly status?: TraceStatus;
  /** How long a span took, by a monotonic clock. */
  readonly duration_ms?: number;
  /** The id that a span's start and end share. */
  readonly span_id?: string;
  /** The span that this happened in. */
  readonly parent_id?: string;
  /** Why a span failed or was aborted. */
  readonly error?: TracedError;
  readonly [attribute: string]: unknown;
}

/** An event, or a whole span. A span has the `seq` of its start. */
export interface TraceRecord extends TraceLine {
  /** Whether this is an event or a span. */
  readonly type: 'event' | 'span';
}

const RESERVED =
  /^(?:attr\.)*(?:agentrig\.|(?:v|seq|ts|run_id|type|name|status|duration_ms|span_id|parent_id|error|toJSON|__proto__)$)/;

/**
 * The key that an attribute is stored under. A name that matches `RESERVED` gets the prefix
 * `attr.`, so `status` becomes `attr.status`, and `attr.status` becomes `attr.attr.status`.
 */
export function storedKey(name: string): string {
  return RESERVED.test(name) ? `attr.${name}` : name;
}

/** Spells a field's name as a trace does: `costUsd` is `cost_usd`. */
export const snakeCase = /* @__PURE__ */ memoize((key) =>
  key.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d+[a-z]+[A-Z])/g, '_').toLowerCase(),
);

/** A record's attributes, under the names that they were given. */
export function attributesOf(line: TraceLine): [name: string, value: unknown][] {
  return Object.entries(line).flatMap(([key, value]) => {
    if (!RESERVED.test(key)) return [[key, value]];
    return key.startsWith('attr.') ? [[key.slice('attr.'.length), value]] : [];
  });
}

/** Identifies the attempt that a line belongs to or, with `id`, a span within that attempt. */
export function scopedId(line: TraceLine, id = ''): string {
  return `${id}\n${line[ATTEMPT] ?? ''}\n${line.run_id}`;
}
