import { Tracer } from '@agentrig/trace';
import { type OtelMetricsOptions, otelMetrics } from '@agentrig/trace/otel';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import * as semconv from '@opentelemetry/semantic-conventions/incubating';
import { expect, test } from 'vitest';

class Reader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

async function measure(work: (tracer: Tracer) => void, options?: OtelMetricsOptions) {
  const reader = new Reader();
  const meter = new MeterProvider({ readers: [reader] }).getMeter('test');
  work(new Tracer(otelMetrics(meter, options)));
  const metrics = (await reader.collect()).resourceMetrics.scopeMetrics[0]?.metrics ?? [];
  return Object.fromEntries(
    metrics.map(({ descriptor, dataPoints }) => [
      descriptor.name,
      { unit: descriptor.unit, points: dataPoints },
    ]),
  );
}

const DURATION = semconv.METRIC_GEN_AI_CLIENT_OPERATION_DURATION;

test("model calls have the conventions' metrics, units, buckets and attributes", async () => {
  const request = { model: 'grok-4', provider: 'xai' };
  const metrics = await measure((tracer) => {
    const reply = {
      input_tokens: 12,
      output_tokens: 3,
      time_to_first_chunk_ms: 250,
      response_id: 'r1',
    };
    tracer.startSpan('llm_call', request).end(reply);
    tracer.startSpan('llm_call', request).fail(Object.assign(new Error('Down'), { status: 503 }));
  });

  const asked = {
    [semconv.ATTR_GEN_AI_OPERATION_NAME]: 'chat',
    [semconv.ATTR_GEN_AI_PROVIDER_NAME]: semconv.GEN_AI_PROVIDER_NAME_VALUE_X_AI,
    [semconv.ATTR_GEN_AI_REQUEST_MODEL]: 'grok-4',
  };
  const answered = { ...asked, [semconv.ATTR_GEN_AI_RESPONSE_MODEL]: 'grok-4' };
  expect(metrics[DURATION].points.map(({ attributes }) => attributes)).toStrictEqual([
    answered,
    { ...asked, [semconv.ATTR_ERROR_TYPE]: '503' },
  ]);
  const boundaries = [
    0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92,
  ];
  expect(metrics[semconv.METRIC_GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK]).toMatchObject({
    unit: 's',
    points: [{ attributes: answered, value: { sum: 0.25, buckets: { boundaries } } }],
  });
  expect(metrics[semconv.METRIC_GEN_AI_CLIENT_TOKEN_USAGE]).toMatchObject({
    unit: '{token}',
    points: [
      {
        attributes: { ...answered, [semconv.ATTR_GEN_AI_TOKEN_TYPE]: 'input' },
        value: { sum: 12 },
      },
      { attributes: { [semconv.ATTR_GEN_AI_TOKEN_TYPE]: 'output' }, value: { sum: 3 } },
    ],
  });
});

test.each([
  [
    semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_GEMINI,
    ['google', 'google_genai', 'gemini', 'googlegenerativeai'],
  ],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_VERTEX_AI, ['vertex', 'google_vertexai', 'googleVertex']],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_AWS_BEDROCK, ['amazon-bedrock', 'amazon_bedrock', 'bedrock']],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_MISTRAL_AI, ['mistral', 'mistralai']],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_AZURE_AI_OPENAI, ['azure', 'azureopenai']],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_IBM_WATSONX_AI, ['ibm', 'watsonx']],
  [semconv.GEN_AI_PROVIDER_NAME_VALUE_PERPLEXITY, ['Perplexity']],
  ['ollama', ['ollama']],
])('%s is the name for %j', async (name, spellings) => {
  const metrics = await measure((tracer) => {
    for (const provider of spellings) tracer.startSpan('llm_call', { provider }).end();
  });
  expect(metrics[DURATION].points).toMatchObject([
    { attributes: { [semconv.ATTR_GEN_AI_PROVIDER_NAME]: name } },
  ]);
});

function troubledRun(tracer: Tracer): void {
  const run = tracer.startSpan('run', { tenant: 'acme' });
  run.run(() => {
    tracer.span('run', { inner_run_id: 'inner' }, () =>
      tracer.onEvent({ type: 'cost.recorded', model: 'grok-4', costUsd: 0.25 }),
    );
    tracer.onEvent({ type: 'gate.outcome_unknown', toolName: 'refund' });
    tracer.event('opened order A1');
    tracer.startSpan('tool_call', { tool: 'made_up' }).end({ reason: 'unregistered' });
  });
  run.fail(new RangeError('Order A1 is too large.'));
}

test("agentrig's own metrics have no attribute that grows with the runs", async () => {
  const metrics = await measure(troubledRun);
  const attributes = Object.entries(metrics).map(([name, { points }]) => [
    name,
    points.map((point) => point.attributes),
  ]);
  expect(Object.fromEntries(attributes)).toStrictEqual({
    'agentrig.run.duration': [{ 'agentrig.run.status': 'failed', 'error.type': 'RangeError' }],
    'agentrig.tool.duration': [{ 'error.type': 'unregistered' }],
    'agentrig.tool.unknown_outcomes': [{ 'gen_ai.tool.name': 'refund' }],
    'agentrig.cost': [{ 'gen_ai.request.model': 'grok-4' }],
    'agentrig.events': [
      { 'agentrig.event': 'cost.recorded' },
      { 'agentrig.event': 'gate.outcome_unknown' },
    ],
  });
  expect(metrics['agentrig.cost'].points).toMatchObject([{ value: 0.25 }]);
});

test('byTenant puts the tenant of the run on all of them', async () => {
  const metrics = await measure(troubledRun, { byTenant: true });
  const points = Object.values(metrics).flatMap((metric) => metric.points);
  expect(points.map(({ attributes }) => attributes['agentrig.tenant'])).toEqual(
    Array(6).fill('acme'),
  );
});
