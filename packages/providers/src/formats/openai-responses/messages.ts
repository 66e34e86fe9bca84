import {
  asFields,
  asList,
  asText,
  dropTrailing,
  type Fields,
  joinField,
  ofType,
} from '../../fields.js';
import { callId } from '../../read/call-id.js';
import { withAcceptedArguments } from '../../read/invalid-json.js';
import type { MessageFormat, RawCall } from '../../wire-format.js';
import { waitsForClient } from './waits-for-client.js';

export const messages: MessageFormat = {
  isResponse: (value) => Array.isArray(value.output),

  read(response) {
    const items = itemsOf(response);
    const parts = ofType(items, 'message').flatMap((item) => asList(item.content));
    const reason = asText(asFields(response.incomplete_details).reason) || asText(response.status);
    const isCompleted = reason === 'completed' || reason === '';
    const ending = waitsForClient(response) ? 'pause_turn' : 'completed';
    return {
      text: joinField(ofType(parts, 'output_text'), 'text'),
      calls: ofType(items, 'function_call').map((item) =>
        toRawCall(item, item === items.at(-1), response),
      ),
      reason,
      trueReason: isCompleted ? ending : reason,
      refusal: joinField(ofType(parts, 'refusal'), 'refusal'),
    };
  },

  // A reasoning item is refused without the item that followed it.
  echo: (response) =>
    dropTrailing(itemsOf(response), ({ type }) => type === 'reasoning').map(echoItem),
};

function itemsOf(response: Fields): Fields[] {
  return asList(response.output).map((item, position) =>
    item.type === 'function_call'
      ? { ...item, call_id: callId(item.call_id, response, position) }
      : item,
  );
}

function toRawCall(item: Fields, isLast: boolean, response: Fields): RawCall {
  // Compatible servers leave finished items `in_progress` in a completed response.
  const isRunning = item.status === 'in_progress' && response.status !== 'completed';
  const isUnfinished = isRunning || item.status === 'incomplete';
  return { id: asText(item.call_id), name: item.name, input: item.arguments, isLast, isUnfinished };
}

/** The API refuses the `parsed` fields that the SDK's `parse` and `stream` helpers add. */
function echoItem({ parsed_arguments, ...item }: Fields): Fields {
  if (item.type === 'function_call') return withAcceptedArguments(item);
  if (item.type !== 'message') return item;
  return { ...item, content: asList(item.content).map(({ parsed, ...part }) => part) };
}
