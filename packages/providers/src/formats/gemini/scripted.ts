import { readProperty } from '@agentrig/internal/unknown-values';
import {
  chunksOf,
  type Dialect,
  type ProviderError,
  recordsIn,
  resultText,
  type Turn,
} from '../../testing/dialect.js';

const FINISH_REASONS = {
  stop: 'STOP',
  tool_calls: 'STOP',
  length: 'MAX_TOKENS',
  refusal: 'SAFETY',
};

const STATUS_NAMES: Record<number, string> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
};

export const geminiDialect: Dialect = {
  whole(turn) {
    const unsplit = (text: string): string[] => (text ? [text] : []);
    return finalResponse(turn, parts(turn, unsplit));
  },

  stream: (turn) => [
    ...parts(turn, chunksOf).map((part) => ({ data: response(turn, [part]), isContent: true })),
    { data: finalResponse(turn, [{ text: '' }]) },
  ],

  failure: (error) => ({ body: errorBody(error) }),
  overloaded: { data: errorBody({ status: 503, message: 'Overloaded', code: undefined }) },
  toolResults: ({ contents }) =>
    recordsIn(contents)
      .flatMap(({ parts }) => recordsIn(parts))
      .filter((part) => part.functionResponse)
      .map((part) => resultText(readProperty(part.functionResponse, 'response'))),
};

function parts(turn: Turn, split: (text: string) => string[]): object[] {
  return [
    ...split(turn.reasoning).map((text) => ({ text, thought: true })),
    ...split(turn.text).map((text) => ({ text })),
    // Gemini often sends no call ids, and signs only the first of parallel calls.
    ...turn.calls.map(({ name, object }, position) => ({
      functionCall: { name, args: object },
      ...(position === 0 && { thoughtSignature: btoa(`signature_${turn.id}`) }),
    })),
  ];
}

function response(turn: Turn, parts: object[], finishReason?: string): object {
  return {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
    modelVersion: turn.model,
    responseId: turn.id,
  };
}

function finalResponse(turn: Turn, parts: object[]): object {
  const { usage } = turn;
  return {
    ...response(turn, parts, FINISH_REASONS[turn.finish]),
    usageMetadata: usage && {
      promptTokenCount: usage.inputTokens,
      cachedContentTokenCount: usage.cacheReadTokens,
      candidatesTokenCount: usage.outputTokens - usage.reasoningTokens,
      thoughtsTokenCount: usage.reasoningTokens,
      totalTokenCount: usage.inputTokens + usage.outputTokens,
    },
  };
}

function errorBody({ status, message, code }: ProviderError): object {
  const general = status >= 500 ? 'INTERNAL' : 'INVALID_ARGUMENT';
  return { error: { code: status, message, status: code ?? STATUS_NAMES[status] ?? general } };
}
