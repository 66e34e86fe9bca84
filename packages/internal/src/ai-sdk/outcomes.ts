import type { ModelOutcome } from '../model-layer.js';
import { readProperty } from '../unknown-values.js';
import { isClientCall } from './parts.js';
import { readUsage } from './read-usage.js';
import type { Content, Finish, Part, Reply } from './types.js';

export function outcomeOfReply(reply: Reply): ModelOutcome {
  return {
    model: reply.response?.modelId,
    serviceTier: tierOf(reply) ?? tierOnWire(reply.response?.body),
    usage: readUsage(reply),
    finishReason: reply.finishReason.unified,
    output: reply.content.map(generatedIn).join(''),
    calledTools: calledIn(reply.content),
  };
}

export function outcomeOfParts(parts: readonly Part[], wireTier: string | undefined): ModelOutcome {
  const finish = parts.findLast((part) => part.type === 'finish');
  const isCounted = finish && finish.finishReason.unified !== 'interrupted';
  const metadata = parts.filter((part) => part.type === 'response-metadata');
  const streamedCalls = new Set(parts.map((part) => part.type === 'tool-input-delta' && part.id));
  const unrepeated = parts.filter(
    (part) => part.type !== 'tool-call' || !streamedCalls.has(part.toolCallId),
  );
  return {
    model: metadata.findLast(({ modelId }) => modelId)?.modelId,
    serviceTier: (finish && tierOf(finish)) ?? wireTier,
    usage: isCounted ? readUsage(finish) : undefined,
    finishReason: finish?.finishReason.unified,
    output: unrepeated.map(generatedIn).join(''),
    calledTools: calledIn(parts),
  };
}

/** The tier in a Chat Completions body or chunk, or in Anthropic's usage. */
export function tierOnWire(value: unknown): string | undefined {
  const tier = readProperty(value, 'service_tier');
  return typeof tier === 'string' ? tier : undefined;
}

function tierOf({ providerMetadata = {}, usage }: Finish): string | undefined {
  // Bedrock's is `{ type }`.
  const named = Object.values(providerMetadata)
    .map((metadata) => readProperty(metadata, 'serviceTier'))
    .map((tier) => readProperty(tier, 'type') ?? tier);
  return named.find((tier) => typeof tier === 'string') ?? tierOnWire(usage.raw);
}

function generatedIn(part: Part | Content): string {
  if ('delta' in part) return part.delta;
  if (part.type === 'text' || part.type === 'reasoning') return part.text;
  return part.type === 'tool-call' ? part.input : '';
}

function calledIn(parts: readonly (Part | Content)[]): string[] {
  return parts.filter(isClientCall).map(({ toolName }) => toolName);
}
