import { chunksOf, type Dialect, type Turn, toolMessages } from '../../testing/dialect.js';

export const ollamaDialect: Dialect = {
  whole: (turn) =>
    finalResponse(turn, {
      content: turn.text,
      ...(turn.reasoning && { thinking: turn.reasoning }),
      ...(turn.calls.length > 0 && { tool_calls: toolCalls(turn) }),
    }),

  stream(turn) {
    const pieces = [
      ...chunksOf(turn.reasoning).map((thinking) => ({ thinking })),
      ...chunksOf(turn.text).map((content) => ({ content })),
      ...toolCalls(turn).map((call) => ({ tool_calls: [call] })),
    ];
    return [
      ...pieces.map((piece) => ({ data: response(turn, piece), isContent: true })),
      { data: finalResponse(turn, {}) },
    ];
  },

  failure: ({ message }) => ({ body: { error: message } }),
  overloaded: { data: { error: 'Overloaded' } },
  toolResults: toolMessages,
};

function toolCalls({ calls }: Turn): object[] {
  return calls.map(({ id, name, object }, index) => ({
    id,
    function: { index, name, arguments: object },
  }));
}

function response({ model }: Turn, fields: object): object {
  const message = { role: 'assistant', content: '', ...fields };
  return { model, created_at: '1970-01-01T00:00:01Z', message, done: false };
}

function finalResponse(turn: Turn, fields: object): object {
  return {
    ...response(turn, fields),
    done: true,
    done_reason: turn.finish === 'length' ? 'length' : 'stop',
    prompt_eval_count: turn.usage?.inputTokens,
    eval_count: turn.usage?.outputTokens,
  };
}
