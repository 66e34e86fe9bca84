import {
  asFields,
  asList,
  asText,
  dropTrailing,
  type Fields,
  joinField,
  ofType,
} from '../../fields.js';
import { isInterruption } from '../../read/finish-reason.js';
import type { MessageFormat } from '../../wire-format.js';
import { withoutWithdrawn } from './fallback.js';

export const messages: MessageFormat = {
  // An output item of the Responses API is also a `message` with `content`, but has a `status`.
  isResponse: (value) =>
    Array.isArray(value.content) &&
    ('stop_reason' in value || (value.type === 'message' && !value.status)),

  read(response) {
    const blocks = blocksOf(response);
    const isRefusal = response.stop_reason === 'refusal';
    return {
      text: joinField(ofType(blocks, 'text'), 'text'),
      calls: ofType(blocks, 'tool_use').map((block) => ({
        id: asText(block.id),
        name: block.name,
        input: block.input,
        isLast: block === blocks.at(-1),
        // All that came before a refusal is to be discarded.
        isUnfinished: isRefusal,
      })),
      reason: asText(response.stop_reason),
      refusal: isRefusal ? asText(asFields(response.stop_details).explanation) : '',
    };
  },

  echo(response) {
    // The API refuses a turn that ends in thinking, or in a call of its own tools that will never
    // get a result.
    const unaccepted = isInterruption(asText(response.stop_reason))
      ? /thinking$|_tool_use$/
      : /thinking$/;
    const content = dropTrailing(blocksOf(response), ({ type }) => unaccepted.test(asText(type)));
    return content.length > 0 ? [{ role: 'assistant', content }] : [];
  },
};

/** The API sends empty text blocks, but refuses them in a request. */
function blocksOf(response: Fields): Fields[] {
  return withoutWithdrawn(asList(response.content).filter(({ text }) => text !== ''));
}
