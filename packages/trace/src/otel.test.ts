import { setImmediate } from 'node:timers/promises';
import { serve } from '@agentrig/internal/testing/serve';
import { Tracer } from '@agentrig/trace';
import { otelSink } from '@agentrig/trace/otel';
import { Recorder } from '@agentrig/trace/replay';
import { context, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import {
  BatchSpanProcessor,
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-node';
import { expect, onTestFinished, test } from 'vitest';

test('a collector receives the same tree, in the GenAI conventions', async () => {
  let body = '';
  const collector = await serve(async (request) => {
    body = await request.text();
    return Response.json({});
  });
  onTestFinished(collector.close);
  const exporter = new OTLPTraceExporter({ url: `${collector.url}/v1/traces` });
  const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  const tracer = new Tracer(otelSink(provider.getTracer('test')));

  const agent = tracer.startSpan('agent');
  tracer.startSpan('llm_call', { model: 'gpt-4o' }, { parent: agent }).end({ input_tokens: 12 });
  tracer.event('retry.scheduled', {}, { parent: agent });
  agent.end();
  tracer.startSpan('tool_call', { tool: 'refund' }, { parent: agent }).fail(new RangeError('no'));
  await new Recorder(tracer).call({ kind: 'model', name: 'm', input: 'the prompt' }, () => 1);
  await provider.shutdown();

  const [chat, root, tool] = JSON.parse(body).resourceSpans[0].scopeSpans[0].spans;
  const child = { parentSpanId: root.spanId, traceId: root.traceId };
  expect(root).toMatchObject({ name: 'agent', events: [{ name: 'retry.scheduled' }] });
  expect(chat).toMatchObject({ ...child, name: 'chat gpt-4o' });
  expect(chat.attributes).toContainEqual({
    key: 'gen_ai.usage.input_tokens',
    value: { intValue: 12 },
  });
  expect(tool).toMatchObject({ ...child, name: 'execute_tool refund', status: { code: 2 } });
  expect(body).not.toContain('the prompt');
});

test('a span is the active one for the code inside it, also across concurrent work', async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  provider.register({ propagator: null });
  onTestFinished(() => void [context.disable(), trace.disable()]);
  const otel = provider.getTracer('test');
  const tracer = new Tracer(otelSink(otel));
  const work = (name: string) =>
    tracer.span(name, async () => {
      await setImmediate();
      otel.startSpan(`http in ${name}`).end();
      tracer.startSpan(`beside ${name}`, {}, { parent: null }).end();
    });
  await otel.startActiveSpan('request', async (request) => {
    await Promise.all([work('a'), work('b')]);
    request.end();
  });

  const spans = exporter.getFinishedSpans();
  const names = new Map(spans.map((span) => [span.spanContext().spanId, span.name]));
  const parents = spans.map((span) => [span.name, names.get(span.parentSpanContext?.spanId ?? '')]);
  expect(Object.fromEntries(parents)).toEqual({
    a: 'request',
    b: 'request',
    'http in a': 'a',
    'http in b': 'b',
    'beside a': 'request',
    'beside b': 'request',
  });
});
