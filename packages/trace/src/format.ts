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
  readonly name: string;
  readonly message: string;
  readonly code?: string | number;
  /** The HTTP status, where the error had one. */
  readonly status?: string | number;
  /** The message of the innermost error that this one wraps. */
  readonly cause?: string;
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
  readonly run_id: string;
  /** `event`, `span_start`, `span`, or one of a recording's types. Ignore those you do not know. */
  readonly type: string;
  readonly name: string;
  readonly status?: TraceStatus;
  readonly duration_ms?: number;
  readonly span_id?: string;
  /** The span that this happened in. */
  readonly parent_id?: string;
  readonly error?: TracedError;
  readonly [attribute: string]: unknown;
}

/** An event, or a whole span. A span has the `seq` of its start. */
export interface TraceRecord extends TraceLine {
  readonly type: 'event' | 'span';
}

const RESERVED =
  /^(?:attr\.)*(?:agentrig\.|(?:v|seq|ts|run_id|type|name|status|duration_ms|span_id|parent_id|error|toJSON|__proto__)$)/;

/** The key that an attribute is stored under. No two names share one. */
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
