import { asArray, asFields, asList, asText, type Fields, present } from '../../fields.js';
import { argumentsObject } from '../../read/tool-calls.js';
import { serverSentEvents } from '../../stream/framing.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';

interface OpenBlock {
  block: Fields;
  json: string;
}

export const stream: StreamFormat = { framing: serverSentEvents, accumulate };

function accumulate(): StreamAccumulator {
  const blocks = new Map<unknown, OpenBlock>();
  let head: Fields = {};

  function open(index: unknown, block: Fields): OpenBlock {
    const opened = { block: structuredClone(block), json: '' };
    blocks.set(index, opened);
    return opened;
  }

  return {
    push({ type, index, message, content_block, delta, usage, ...rest }) {
      if (type === 'message_start') {
        // A proxy that starts over must not have two answers mixed.
        if (asFields(message).id !== head.id) blocks.clear();
        head = asFields(message);
        // A call made from the provider's code execution arrives whole, here.
        for (const [position, block] of asList(head.content).entries()) open(position, block);
        return { hasContent: blocks.size > 0, isFinal: false };
      }
      if (type === 'message_delta') {
        // The counts are running totals, and server tools make the input's grow too.
        const counts = { ...asFields(head.usage), ...present(usage) };
        head = { ...head, ...present(rest), ...present(delta), usage: counts };
      }
      if (type === 'content_block_start') {
        const { block } = open(index, asFields(content_block));
        if (block.type === 'fallback') head = { ...head, model: asFields(block.to).model };
        return { hasContent: (block.text ?? block.thinking) !== '' };
      }
      if (type === 'content_block_delta') {
        const piece = asFields(delta);
        const blockType = asText(piece.type).replace('_delta', '');
        extend(blocks.get(index) ?? open(index, { type: blockType }), piece);
        return { hasContent: true };
      }
      return { isFinal: type === 'message_stop' || undefined };
    },
    head: () => head,
    response: () => ({
      type: 'message',
      role: 'assistant',
      ...head,
      content: [...blocks.values()].map(({ block, json }) =>
        json ? { ...block, input: argumentsObject(json) } : block,
      ),
    }),
  };
}

function extend(target: OpenBlock, { type, partial_json, citation, ...fields }: Fields): void {
  const { block } = target;
  target.json += asText(partial_json);
  if (citation) {
    block.citations ??= [];
    asArray(block.citations).push(citation);
  }
  for (const [key, piece] of Object.entries(fields)) {
    if (typeof piece === 'string') block[key] = asText(block[key]) + piece;
  }
}
