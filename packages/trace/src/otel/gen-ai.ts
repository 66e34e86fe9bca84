import { type Attributes, type AttributeValue, SpanKind } from '@opentelemetry/api';
import { attributesOf, type TraceLine } from '../format.js';
import { providerName } from './provider-name.js';

// The conventions' npm constants are deprecated and lag behind them, so the names are spelled here.
const MODEL_CALL = new Map([
  ['operation', 'gen_ai.operation.name'],
  ['provider', 'gen_ai.provider.name'],
  ['model', 'gen_ai.request.model'],
  ['max_tokens', 'gen_ai.request.max_tokens'],
  ['temperature', 'gen_ai.request.temperature'],
  ['response_model', 'gen_ai.response.model'],
  ['response_id', 'gen_ai.response.id'],
  ['input_tokens', 'gen_ai.usage.input_tokens'],
  ['output_tokens', 'gen_ai.usage.output_tokens'],
  ['cache_read_tokens', 'gen_ai.usage.cache_read.input_tokens'],
  ['cache_write_tokens', 'gen_ai.usage.cache_write.input_tokens'],
  ['reasoning_tokens', 'gen_ai.usage.reasoning.output_tokens'],
]);
const TOOL_CALL = new Map([
  ['tool', 'gen_ai.tool.name'],
  ['tool_call_id', 'gen_ai.tool.call.id'],
]);

interface Translation {
  readonly name: string;
  readonly kind: SpanKind;
  readonly attributes: Attributes;
}

/** A line in the terms of OpenTelemetry's conventions for generative AI. */
export function toGenAi(line: TraceLine): Translation {
  if (line.name === 'llm_call') {
    return {
      name: title(line.operation ?? 'chat', line.model),
      kind: SpanKind.CLIENT,
      attributes: modelAttributes(line),
    };
  }
  if (line.name === 'tool_call') {
    const attributes = { 'gen_ai.operation.name': 'execute_tool', ...renamed(line, TOOL_CALL) };
    return { name: title('execute_tool', line.tool), kind: SpanKind.INTERNAL, attributes };
  }
  return { name: line.name, kind: SpanKind.INTERNAL, attributes: renamed(line) };
}

/** The attributes that the conventions' metrics have. None of them grows with the number of calls. */
export function modelIdentity(line: TraceLine): Attributes {
  const { operation = 'chat', model, response_model } = line;
  // A span names the model that answered only where it differs.
  const answering = response_model ?? (line.status === 'ok' ? model : undefined);
  const identity = {
    operation,
    provider: providerOf(line) ?? '_OTHER',
    model,
    response_model: answering,
  };
  const entries = Object.entries(identity).filter(([, value]) => typeof value === 'string');
  return Object.fromEntries(entries.map(([key, value]) => [MODEL_CALL.get(key), value]));
}

/** The class of a span's error. The providers' own clients name every error `Error`, so there the status tells. */
export function errorTypeOf({ error }: TraceLine): string | undefined {
  if (typeof error?.code === 'string') return error.code;
  return error?.name === 'Error' && error.status !== undefined ? String(error.status) : error?.name;
}

function providerOf({ api, provider }: TraceLine): string | undefined {
  return providerName(api ?? provider);
}

function modelAttributes(line: TraceLine): Attributes {
  const { finish_reason, time_to_first_chunk_ms, provider: _provider, api: _api, ...rest } = line;
  return {
    'gen_ai.operation.name': 'chat',
    ...renamed({ ...rest, provider: providerOf(line) }, MODEL_CALL),
    // The conventions have renamed this one, and backends know one name or the other.
    ...(typeof line.cache_write_tokens === 'number' && {
      'gen_ai.usage.cache_creation.input_tokens': line.cache_write_tokens,
    }),
    ...(typeof finish_reason === 'string' && { 'gen_ai.response.finish_reasons': [finish_reason] }),
    ...(line.chunks !== undefined && { 'gen_ai.request.stream': true }),
    ...(typeof time_to_first_chunk_ms === 'number' && {
      'gen_ai.response.time_to_first_chunk': time_to_first_chunk_ms / 1000,
    }),
  };
}

function renamed(line: TraceLine, names?: ReadonlyMap<string, string>): Attributes {
  const entries = attributesOf(line)
    .filter(([, value]) => value != null)
    .map(([key, value]) => [names?.get(key) ?? key, toValue(value)]);
  return Object.fromEntries(entries);
}

/** OpenTelemetry drops objects and mixed lists, so those travel as JSON text. */
function toValue(value: unknown): AttributeValue {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
    return value;
  const isUniform = (items: unknown[]): boolean =>
    items.every((item) => typeof item !== 'object' && typeof item === typeof items[0]);
  return Array.isArray(value) && isUniform(value) ? value : JSON.stringify(value);
}

function title(operation: unknown, subject: unknown): string {
  return typeof subject === 'string' ? `${operation} ${subject}` : String(operation);
}
