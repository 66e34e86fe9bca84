import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { Attributes, Histogram, Meter } from '@opentelemetry/api';
import { ATTEMPT, type TraceLine } from '../format.js';
import type { TraceSink } from '../sinks/trace-sink.js';
import { errorTypeOf, modelIdentity } from './gen-ai.js';

/** Options of `otelMetrics`. */
export interface OtelMetricsOptions {
  /**
   * Adds `agentrig.tenant` to every measurement, so each tenant gets its own series. Default:
   * `false`.
   */
  readonly byTenant?: boolean | undefined;
}

// The first two are the boundaries that the conventions advise.
const SECONDS = Array.from({ length: 14 }, (_, step) => 0.01 * 2 ** step);
const TOKENS = Array.from({ length: 14 }, (_, step) => 4 ** step);
const RUN_SECONDS = Array.from({ length: 15 }, (_, step) => 0.25 * 2 ** step);

/** An application's own events may have any name, and so any number of them. */
const OWN_EVENT = /^(cost|gate|retry|rig|schema)\.[a-z_]+$/;

/**
 * A sink that turns spans and events into these metrics. Durations are in seconds. The last three
 * count events, so outside a rig they need `tracer.onEvent` as the listener.
 *
 * - `gen_ai.client.operation.duration`, for each attempt, by operation, provider, requested and
 *   answering model, and `error.type`
 * - `gen_ai.client.operation.time_to_first_chunk`, by operation, provider and models
 * - `gen_ai.client.token.usage`, by the same and `gen_ai.token.type`
 * - `agentrig.run.duration`, for outermost runs, by `agentrig.run.status` and `error.type`
 * - `agentrig.tool.duration`, by `gen_ai.tool.name` and the failure's reason as `error.type`
 * - `agentrig.tool.unknown_outcomes`, by `gen_ai.tool.name`
 * - `agentrig.cost`, in USD, by `gen_ai.request.model`
 * - `agentrig.events`, by `agentrig.event`, such as `cost.refused`
 *
 * @example
 * createRig({ trace: ['runs', otelMetrics(metrics.getMeter('support-agent'))] });
 */
export function otelMetrics(
  meter: Pick<Meter, 'createHistogram' | 'createCounter'>,
  options: OtelMetricsOptions = {},
): TraceSink {
  if (typeof meter?.createHistogram !== 'function') {
    throw mustBe('meter', 'an OpenTelemetry meter, as metrics.getMeter(name) returns', meter);
  }
  checkOptionNames('otelMetrics', options, ['byTenant']);
  const { byTenant = false } = options;
  if (typeof byTenant !== 'boolean') throw mustBe('byTenant', 'true or false', byTenant);
  const instruments = createInstruments(meter);
  const tenantOf = byTenant ? followTenants() : undefined;

  return {
    write(line) {
      const common = { 'agentrig.tenant': tenantOf?.(line) };
      if (line.type === 'event') countEvent(instruments, line, common);
      else if (line.type !== 'span') return;
      else if (line.name === 'llm_call') measureModelCall(instruments, line, common);
      else if (line.name === 'tool_call') measureToolCall(instruments, line, common);
      else if (line.name === 'run') measureRun(instruments, line, common);
    },
  };
}

type Instruments = ReturnType<typeof createInstruments>;

function createInstruments(meter: Pick<Meter, 'createHistogram' | 'createCounter'>) {
  const histogram = (
    name: string,
    unit: string,
    buckets: number[],
    description: string,
  ): Histogram =>
    meter.createHistogram(name, {
      unit,
      description,
      advice: { explicitBucketBoundaries: buckets },
    });
  return {
    call: histogram(
      'gen_ai.client.operation.duration',
      's',
      SECONDS,
      'How long each attempt of a model call takes.',
    ),
    firstChunk: histogram(
      'gen_ai.client.operation.time_to_first_chunk',
      's',
      SECONDS,
      'How long a stream takes to give its first content.',
    ),
    tokens: histogram(
      'gen_ai.client.token.usage',
      '{token}',
      TOKENS,
      'The tokens that each attempt of a model call uses.',
    ),
    run: histogram(
      'agentrig.run.duration',
      's',
      RUN_SECONDS,
      'How long each attempt of a run takes.',
    ),
    tool: histogram('agentrig.tool.duration', 's', SECONDS, 'How long each tool call takes.'),
    unknownOutcomes: meter.createCounter('agentrig.tool.unknown_outcomes', {
      unit: '{call}',
      description: 'Tool calls that may or may not have had their effect.',
    }),
    cost: meter.createCounter('agentrig.cost', {
      unit: '{USD}',
      description: 'What has been spent.',
    }),
    events: meter.createCounter('agentrig.events', {
      unit: '{event}',
      description: 'Retries, refusals, failures of stores and all other events.',
    }),
  };
}

function measureModelCall(instruments: Instruments, line: TraceLine, common: Attributes): void {
  const identity = present({ ...common, ...modelIdentity(line) });
  instruments.call.record(
    seconds(line.duration_ms),
    present({ ...identity, 'error.type': errorTypeOf(line) }),
  );
  if (typeof line.time_to_first_chunk_ms === 'number') {
    instruments.firstChunk.record(seconds(line.time_to_first_chunk_ms), identity);
  }
  const counts = { input: line.input_tokens, output: line.output_tokens };
  for (const [type, tokens] of Object.entries(counts)) {
    const isUnused = type === 'output' && line.operation === 'embeddings';
    if (typeof tokens !== 'number' || isUnused) continue;
    instruments.tokens.record(tokens, { ...identity, 'gen_ai.token.type': type });
  }
}

function measureToolCall(instruments: Instruments, line: TraceLine, common: Attributes): void {
  // A model can make up any number of names.
  const tool = line.reason === 'unregistered' ? undefined : text(line.tool);
  const errorType = text(line.reason) ?? errorTypeOf(line);
  instruments.tool.record(
    seconds(line.duration_ms),
    present({ ...common, 'gen_ai.tool.name': tool, 'error.type': errorType }),
  );
}

function measureRun(instruments: Instruments, line: TraceLine, common: Attributes): void {
  if (line.inner_run_id !== undefined) return;
  const status = runStatusOf(line);
  const errorType = status === 'failed' ? (errorTypeOf(line) ?? '_OTHER') : undefined;
  instruments.run.record(
    seconds(line.duration_ms),
    present({ ...common, 'agentrig.run.status': status, 'error.type': errorType }),
  );
}

function runStatusOf({ status, error }: TraceLine): string {
  if (status === 'ok') return 'done';
  if (status === 'interrupted') return 'paused';
  return error?.code === 'AGENTRIG_RUN_CANCELED' ? 'canceled' : 'failed';
}

function countEvent(instruments: Instruments, line: TraceLine, common: Attributes): void {
  if (!OWN_EVENT.test(line.name)) return;
  instruments.events.add(1, present({ ...common, 'agentrig.event': line.name }));
  if (line.name === 'gate.outcome_unknown') {
    instruments.unknownOutcomes.add(
      1,
      present({ ...common, 'gen_ai.tool.name': text(line.tool_name) }),
    );
  }
  // Spans have a cost too, but lack charges and what was estimated for a call that broke off.
  if (line.name === 'cost.recorded' && typeof line.cost_usd === 'number') {
    instruments.cost.add(
      line.cost_usd,
      present({ ...common, 'gen_ai.request.model': text(line.model) }),
    );
  }
}

/** Gives each line's tenant: its own, or that of the nearest open span or run around it that has one. */
function followTenants(): (line: TraceLine) => string | undefined {
  const open = new Map<unknown, string>();
  return (line) => {
    const tenant =
      text(line.tenant) ??
      open.get(line.span_id) ??
      open.get(line.parent_id) ??
      open.get(line[ATTEMPT]);
    const isRun = line.name === 'run' && line.parent_id === undefined;
    for (const key of isRun ? [line.span_id, line[ATTEMPT]] : [line.span_id]) {
      if (line.type === 'span_start' && tenant !== undefined) open.set(key, tenant);
      else if (line.type === 'span') open.delete(key);
    }
    return tenant;
  };
}

/** The SDK would keep an attribute that is `undefined`, and an exporter may print it. */
function present(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined));
}

function seconds(milliseconds = 0): number {
  return milliseconds / 1000;
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
