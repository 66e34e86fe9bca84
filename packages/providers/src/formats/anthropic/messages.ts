import { asFields, asList, asText, dropTrailing, joinField, ofType } from '../../fields.js';
import { isInterruption } from '../../read/finish-reason.js';
import type { MessageFormat } from '../../wire-format.js';

export const messages: MessageFormat = {
  // An output item of the Responses API is also a `message` with `content`, but has a `status`.
  isResponse: (value) =>
    Array.isArray(value.content) &&
    ('stop_reason' in value || (value.type === 'message' && !value.status)),

  read(response) {
    const blocks = asList(response.content);
    const last = blocks.findLast(({ text }) => text !== '');
    const details = asFields(response.stop_details);
    return {
      text: joinField(ofType(blocks, 'text'), 'text'),
      calls: ofType(blocks, 'tool_use').map((block) => ({
        id: asText(block.id),
        name: block.name,
        input: block.input,
        isLast: block === last,
      })),
      reason: asText(response.stop_reason),
      refusal: response.stop_reason === 'refusal' ? asText(details.explanation) : '',
    };
  },

  echo(response) {
    // The API refuses an empty text block, a turn that ends in thinking, and a call of its own
    // tools that will never get a result.
    const unaccepted = isInterruption(asText(response.stop_reason))
      ? /thinking$|_tool_use$/
      : /thinking$/;
    const blocks = asList(response.content).filter(({ text }) => text !== '');
    const content = dropTrailing(blocks, ({ type }) => unaccepted.test(asText(type)));
    return content.length > 0 ? [{ role: 'assistant', content }] : [];
  },
};
