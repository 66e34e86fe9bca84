import { readProperty } from '@agentrig/internal/unknown-values';
import {
  chunksOf,
  type Dialect,
  type Frame,
  type ProviderError,
  type Turn,
  type TurnCall,
  toolMessages,
} from '../../testing/dialect.js';

const CODES: Record<number, string> = { 401: 'invalid_api_key', 429: 'rate_limit_exceeded' };

export const openaiChatDialect: Dialect = {
  whole(turn) {
    const message = {
      role: 'assistant',
      content: null,
      refusal: null,
      ...(turn.text && { [textField(turn)]: turn.text }),
      ...(turn.reasoning && { reasoning_content: turn.reasoning }),
      ...(turn.calls.length > 0 && { tool_calls: turn.calls.map((c) => toolCall(c, c.text)) }),
    };
    const choice = { index: 0, message, logprobs: null, finish_reason: finishReason(turn) };
    return { ...envelope(turn, 'chat.completion'), choices: [choice], usage: usage(turn) };
  },

  stream(turn, body) {
    const head = envelope(turn, 'chat.completion.chunk');
    const chunk = (delta: object, finish: string | null = null): Frame => ({
      data: { ...head, choices: [{ index: 0, delta, finish_reason: finish }] },
    });
    const deltas = [
      ...chunksOf(turn.reasoning).map((piece) => ({ reasoning_content: piece })),
      ...chunksOf(turn.text).map((piece) => ({ [textField(turn)]: piece })),
      ...turn.calls.flatMap(callDeltas),
    ];
    const sendsUsage = turn.usage && readProperty(body.stream_options, 'include_usage') === true;
    return [
      chunk({ role: 'assistant', content: '' }),
      ...deltas.map((delta) => ({ ...chunk(delta), isContent: true })),
      chunk({}, finishReason(turn)),
      ...(sendsUsage ? [{ data: { ...head, choices: [], usage: usage(turn) } }] : []),
      { data: '[DONE]' },
    ];
  },

  failure: (error) => ({ body: openaiError(error) }),
  overloaded: {
    data: openaiError({ status: 503, message: 'Overloaded', code: 'server_is_overloaded' }),
  },
  toolResults: toolMessages,
};

export function openaiError({ status, message, code }: ProviderError): { error: object } {
  const type =
    status >= 500 ? 'server_error' : status === 429 ? 'requests' : 'invalid_request_error';
  return {
    error: {
      message,
      type: code === 'insufficient_quota' ? code : type,
      param: null,
      code: code ?? CODES[status] ?? null,
    },
  };
}

function envelope({ id, model }: Turn, object: string): object {
  return { id: `chatcmpl-${id}`, object, created: 1, model };
}

function textField({ finish }: Turn): string {
  return finish === 'refusal' ? 'refusal' : 'content';
}

function finishReason({ finish }: Turn): string {
  return finish === 'refusal' ? 'stop' : finish;
}

function toolCall({ id, name }: TurnCall, text: string): object {
  return { id, type: 'function', function: { name, arguments: text } };
}

function callDeltas(call: TurnCall, index: number): object[] {
  const pieces = chunksOf(call.text).map((piece) => ({ function: { arguments: piece } }));
  return [toolCall(call, ''), ...pieces].map((part) => ({ tool_calls: [{ index, ...part }] }));
}

function usage({ usage }: Turn): object | undefined {
  return (
    usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
      prompt_tokens_details: {
        cached_tokens: usage.cacheReadTokens,
        cache_write_tokens: usage.cacheWriteTokens,
      },
      completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
    }
  );
}
