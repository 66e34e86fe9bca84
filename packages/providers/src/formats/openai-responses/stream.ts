import { asFields, asList, asText, type Fields } from '../../fields.js';
import { inOrder } from '../../stream/deltas.js';
import { serverSentEvents } from '../../stream/framing.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';
import { isFinalEvent } from './replies.js';

export const stream: StreamFormat = { framing: serverSentEvents, accumulate };

/** The final event holds the whole response, so only a call that never ends needs its deltas. */
function accumulate(): StreamAccumulator {
  // By position, because Copilot gives an item a new id in every event.
  const items = new Map<number, Fields>();
  let head: Fields = {};

  return {
    push(event) {
      const { type, output_index, item, delta, response } = event;
      const index = Number(output_index);
      const isItemDone = type === 'response.output_item.done';
      const open = items.get(index);
      if (isItemDone) items.set(index, asFields(item));
      else if (asFields(item).type === 'function_call') {
        items.set(index, { ...asFields(item), status: 'incomplete' });
      } else if (open && type === 'response.function_call_arguments.delta') {
        items.set(index, { ...open, arguments: asText(open.arguments) + asText(delta) });
      }
      if (response) head = asFields(response);
      return {
        hasContent: isItemDone || Boolean(delta),
        isFinal: isFinalEvent(event) || undefined,
        pendingText: asText(delta),
      };
    },
    head: () => head,
    response() {
      const output = asList(head.output).map((item, index) =>
        withEncrypted(item, items.get(index)),
      );
      // Some servers leave the output out of the final event.
      return { ...head, output: output.length > 0 ? output : inOrder(items) };
    },
  };
}

function withEncrypted(item: Fields, finished: Fields = {}): Fields {
  const { encrypted_content, type } = finished;
  return encrypted_content && type === item.type && !item.encrypted_content
    ? { ...item, encrypted_content }
    : item;
}
