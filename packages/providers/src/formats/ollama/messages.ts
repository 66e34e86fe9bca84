import { isRecord } from '@agentrig/internal/is-record';
import { asFields, asList, asText, type Fields } from '../../fields.js';
import { callId } from '../../read/call-id.js';
import type { MessageFormat } from '../../wire-format.js';

export const messages: MessageFormat = {
  isResponse: (value) =>
    value.done === true ||
    (value.done === undefined &&
      isRecord(value.message) &&
      typeof value.message.content === 'string'),

  read(response) {
    const message = asFields(response.message);
    const reason = asText(response.done_reason);
    return {
      // `/api/generate` has `response` in place of a message.
      text: asText(message.content ?? response.response),
      calls: callsOf(response).map((call, position, calls) => {
        const { name, arguments: input } = asFields(call.function);
        const isLast = position === calls.length - 1;
        return { id: callId(call.id, response, position), name, input, isLast };
      }),
      reason,
      trueReason: reason || 'stop',
    };
  },

  echo(response) {
    const { content, thinking } = asFields(response.message);
    return content || thinking || callsOf(response).length > 0 ? [response.message] : [];
  },
};

function callsOf(response: Fields): Fields[] {
  return asList(asFields(response.message).tool_calls);
}
