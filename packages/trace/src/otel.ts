import { mustBe } from '@agentrig/internal/arguments';
import {
  type Context,
  context,
  type Span,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import type { TraceLine } from './format.js';
import { errorTypeOf, toGenAi } from './otel/gen-ai.js';
import type { TraceSink } from './sinks/trace-sink.js';

export { type OtelMetricsOptions, otelMetrics } from './otel/metrics.js';

/** Work can start after its parent has ended, so this many ended spans stay known. */
const MAX_ENDED_SPANS = 2000;

/**
 * A sink that mirrors spans and events to your OpenTelemetry tracer, with the GenAI conventions:
 * `llm_call` becomes `chat {model}`, and `tool_call` becomes `execute_tool {tool}`. Top-level spans
 * become children of the active OpenTelemetry span, and each span is active for the code inside it.
 * Recordings are never sent.
 *
 * Where the conventions have no name, a provider keeps its own, and the operation is `rerank`,
 * `image_generation`, `video_generation`, `speech` or `transcription`. A raw client at an unknown
 * host is named after the API that it uses.
 *
 * @example
 * new Tracer(['runs/ticket-42.jsonl', otelSink(trace.getTracer('support-agent'))]);
 */
export function otelSink(tracer: Pick<Tracer, 'startSpan'>): TraceSink {
  if (typeof tracer?.startSpan !== 'function') {
    throw mustBe('tracer', 'an OpenTelemetry tracer, as trace.getTracer(name) returns', tracer);
  }
  const open = new Map<string | undefined, Span>();
  const ended = new Map<string | undefined, Span>();
  /** The context in which each span's top-level span began. */
  const outside = new WeakMap<Span, Context>();

  function known(spanId: string | undefined): Span | undefined {
    return open.get(spanId) ?? ended.get(spanId);
  }

  function start(line: TraceLine): Span {
    const { name, kind, attributes } = toGenAi(line);
    const options = { kind, attributes: { ...attributes, 'agentrig.run_id': line.run_id } };
    const parent = known(line.parent_id);
    // A span that is started with `parent: null` must not land under the one that is running.
    const running = trace.getSpan(context.active());
    const top = (running && outside.get(running)) ?? context.active();
    const span = tracer.startSpan(
      name,
      options,
      parent ? trace.setSpan(context.active(), parent) : top,
    );
    outside.set(span, top);
    return span;
  }

  function end(line: TraceLine): void {
    const span = open.get(line.span_id);
    if (!span) return;
    open.delete(line.span_id);
    ended.set(line.span_id, trace.wrapSpanContext(span.spanContext()));
    if (ended.size > MAX_ENDED_SPANS) ended.delete(ended.keys().next().value);
    finish(span, line);
  }

  function addEvent(line: TraceLine): void {
    const parent = open.get(line.parent_id);
    // An OpenTelemetry event cannot stand alone, so one outside any open span becomes a span.
    if (parent) parent.addEvent(line.name, toGenAi(line).attributes);
    else start(line).end();
  }

  return {
    write(line) {
      if (line.type === 'span_start') open.set(line.span_id, start(line));
      else if (line.type === 'span') end(line);
      else if (line.type === 'event') addEvent(line);
    },
    runInSpan(spanId, callback) {
      const span = known(spanId);
      context.with(span ? trace.setSpan(context.active(), span) : context.active(), callback);
    },
  };
}

function finish(span: Span, line: TraceLine): void {
  const { name, attributes } = toGenAi(line);
  const { status, error } = line;
  span.updateName(name).setAttributes({ ...attributes, 'agentrig.status': status });
  if (status === 'error' && error) {
    span.setAttribute('error.type', errorTypeOf(line) ?? error.name);
    span.recordException({ name: error.name, message: error.message, stack: error.stack });
    span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
  }
  span.end();
}
