import { serve } from '@agentrig/internal/testing/serve';
import { Tracer } from '@agentrig/trace';
import { otelSink } from '@agentrig/trace/otel';
import { Recorder } from '@agentrig/trace/replay';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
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
