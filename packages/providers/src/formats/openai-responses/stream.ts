import { asFields, asList, asText, type Fields } from '../../fields.js';
import type { StreamAccumulator, StreamFormat } from '../../wire-format.js';

export const stream: StreamFormat = {
  framing: 'sse',
  isChunk: (value) => asText(value.type).startsWith('response.'),
  accumulate,
};

/** The final event holds the whole response, so the deltas need no joining. */
function accumulate(): StreamAccumulator {
  // By position, because Copilot gives an item a new id in every event.
  const finished: Fields[] = [];
  let head: Fields = {};

  return {
    push(event) {
      const isItem = event.type === 'response.output_item.done';
      if (isItem) finished.push(event);
      if (event.response) head = asFields(event.response);
      const isFinal = event.type === 'response.completed' || event.type === 'response.incomplete';
      return { hasContent: isItem || Boolean(event.delta), isFinal: isFinal || undefined };
    },
    head: () => head,
    response() {
      const items = new Map(
        finished.map((event) => [Number(event.output_index), asFields(event.item)]),
      );
      const output = asList(head.output).map((item, index) =>
        withEncrypted(item, items.get(index)),
      );
      // Some servers leave the output out of the final event.
      const streamed = [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
      return { ...head, output: output.length > 0 ? output : streamed };
    },
  };
}

function withEncrypted(item: Fields, finished: Fields = {}): Fields {
  const { encrypted_content, type } = finished;
  return encrypted_content && type === item.type && !item.encrypted_content
    ? { ...item, encrypted_content }
    : item;
}
