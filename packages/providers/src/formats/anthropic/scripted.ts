import {
  chunksOf,
  type Dialect,
  recordsIn,
  resultText,
  type Turn,
  typedFrame,
} from '../../testing/dialect.js';

const STOP_REASONS = {
  stop: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  refusal: 'refusal',
};

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  503: 'overloaded_error',
  529: 'overloaded_error',
};

/** A content block as a whole response holds it, and as a stream builds it. */
interface Block {
  readonly whole: object;
  readonly start: object;
  readonly deltas: readonly object[];
}

export const anthropicDialect: Dialect = {
  whole,

  stream: (turn) => [
    typedFrame('message_start', {
      message: { ...whole(turn), content: [], stop_reason: null, usage: usage(turn, 1) },
    }),
    typedFrame('ping'),
    ...blocks(turn).flatMap(({ start, deltas }, index) => [
      typedFrame('content_block_start', { index, content_block: start }, 'input' in start),
      ...deltas.map((delta) => typedFrame('content_block_delta', { index, delta }, true)),
      typedFrame('content_block_stop', { index }),
    ]),
    typedFrame('message_delta', {
      delta: { stop_reason: STOP_REASONS[turn.finish], stop_sequence: null },
      usage: turn.usage && { output_tokens: turn.usage.outputTokens },
    }),
    typedFrame('message_stop'),
  ],

  failure({ status, message, code }) {
    const general = status >= 500 ? 'api_error' : 'invalid_request_error';
    const type = code ?? ERROR_TYPES[status] ?? general;
    return { body: { type: 'error', error: { type, message } } };
  },
  overloaded: typedFrame('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
  toolResults: ({ messages }) =>
    recordsIn(messages)
      .flatMap(({ content }) => recordsIn(content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content }) => resultText(content)),
};

function whole(turn: Turn): object {
  return {
    id: `msg_${turn.id}`,
    type: 'message',
    role: 'assistant',
    model: turn.model,
    content: blocks(turn).map((block) => block.whole),
    stop_reason: STOP_REASONS[turn.finish],
    stop_sequence: null,
    usage: usage(turn),
  };
}

function blocks({ id, text, reasoning, calls }: Turn): Block[] {
  const signature = `signature_${id}`;
  const thinking: Block = {
    whole: { type: 'thinking', thinking: reasoning, signature },
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: [
      ...chunksOf(reasoning).map((piece) => ({ type: 'thinking_delta', thinking: piece })),
      { type: 'signature_delta', signature },
    ],
  };
  const answer: Block = {
    whole: { type: 'text', text },
    start: { type: 'text', text: '' },
    deltas: chunksOf(text).map((piece) => ({ type: 'text_delta', text: piece })),
  };
  const uses = calls.map(({ id, name, text, object }) => ({
    whole: { type: 'tool_use', id, name, input: object },
    start: { type: 'tool_use', id, name, input: {} },
    deltas: chunksOf(text).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
  }));
  return [...(reasoning ? [thinking] : []), ...(text ? [answer] : []), ...uses];
}

function usage({ usage }: Turn, outputSoFar?: number): object | undefined {
  return (
    usage && {
      input_tokens: usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens,
      cache_read_input_tokens: usage.cacheReadTokens,
      cache_creation_input_tokens: usage.cacheWriteTokens,
      cache_creation: {
        ephemeral_5m_input_tokens: usage.cacheWriteTokens - usage.cacheWrite1hTokens,
        ephemeral_1h_input_tokens: usage.cacheWrite1hTokens,
      },
      output_tokens: outputSoFar ?? usage.outputTokens,
    }
  );
}
