import { asFields, asList, type Fields } from '../../fields.js';
import { mergeDelta } from '../../stream/deltas.js';
import { jsonLines } from '../../stream/framing.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';

export const stream: StreamFormat = { framing: jsonLines, accumulate };

function accumulate(): StreamAccumulator {
  // Text and thinking arrive in pieces as in Chat Completions. Each call arrives whole.
  const joined: Fields = {};
  let head: Fields = {};

  return {
    push({ message, response, thinking, logprobs, ...fields }) {
      head = { ...head, ...fields };
      mergeDelta(joined, { message, response, thinking, logprobs });
      const delta = asFields(message);
      const hasText = Boolean(response || thinking || delta.content || delta.thinking);
      return {
        hasContent: hasText || asList(delta.tool_calls).length > 0,
        isFinal: head.done === true,
      };
    },
    head: () => head,
    response: () => ({ ...head, ...joined }),
  };
}
