import {
  auxiliaryRequestOf,
  type ModelOutcome,
  type ModelRequest,
} from '@agentrig/internal/model-layer';
import type { TraceAttributes } from '../format.js';

export function requestAttributes(
  request: ModelRequest,
  label: string | undefined,
): TraceAttributes {
  return {
    model: request.model,
    request: auxiliaryRequestOf(request)?.name,
    provider: request.vendor,
    max_tokens: request.maxOutputTokens,
    label,
  };
}

export function outcomeAttributes(outcome: ModelOutcome, request: ModelRequest): TraceAttributes {
  const { usage, calledTools } = outcome;
  return {
    response_model: outcome.model === request.model ? undefined : outcome.model,
    finish_reason: outcome.finishReason,
    called_tools: calledTools.length > 0 ? calledTools : undefined,
    input_tokens: usage?.inputTokens,
    output_tokens: usage?.outputTokens,
    cache_read_tokens: usage?.cacheReadTokens || undefined,
    cache_write_tokens: usage?.cacheWriteTokens || undefined,
    reasoning_tokens: usage?.reasoningTokens || undefined,
  };
}
