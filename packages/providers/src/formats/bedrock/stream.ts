import { asFields, asList, asText, type Fields, joinField, present } from '../../fields.js';
import { argumentsObject } from '../../read/tool-calls.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';
import { awsEventStream } from './event-stream.js';

export const stream: StreamFormat = { framing: awsEventStream, accumulate };

function accumulate(): StreamAccumulator {
  // Text has no start event, so a block is whatever its pieces turn out to be.
  const blocks = new Map<unknown, Fields[]>();
  let head: Fields = {};

  return {
    push(event) {
      const {
        contentBlockIndex = 0,
        start,
        delta,
      } = asFields(event.contentBlockStart ?? event.contentBlockDelta);
      const piece = start ?? delta;
      if (piece) {
        const pieces = blocks.get(contentBlockIndex) ?? [];
        blocks.set(contentBlockIndex, pieces);
        pieces.push(asFields(piece));
      }
      // The usage follows the stop. `p` is padding.
      const { p, ...fields } = present(event.messageStop ?? event.metadata);
      head = { ...head, ...fields };
      return { hasContent: Boolean(piece), isFinal: 'stopReason' in head };
    },
    head: () => head,
    response: () => ({
      output: { message: { role: 'assistant', content: [...blocks.values()].flatMap(toBlocks) } },
      ...head,
    }),
  };
}

function toBlocks(pieces: Fields[]): Fields[] {
  const all = (key: string): Fields[] => asList(pieces.flatMap((piece) => piece[key]));
  const [toolUse, toolResult, reasoning, image] = [
    all('toolUse'),
    all('toolResult'),
    all('reasoningContent'),
    all('image'),
  ];
  const text = joinField(pieces, 'text');
  const citations = all('citation');
  const blocks: Fields[] = [];
  if (reasoning.length > 0) blocks.push({ reasoningContent: toReasoning(reasoning) });
  if (citations.length > 0) blocks.push({ citationsContent: { content: [{ text }], citations } });
  else if (text !== '') blocks.push({ text });
  if (toolUse[0])
    blocks.push({
      toolUse: { ...toolUse[0], input: argumentsObject(joinField(toolUse, 'input')) },
    });
  if (toolResult[0])
    blocks.push({ toolResult: { ...toolResult[0], content: toolResult.slice(1) } });
  if (image[0]) blocks.push({ image: toImage(image) });
  return blocks;
}

function toImage(pieces: Fields[]): Fields {
  const bytes = pieces.flatMap(({ source }) => asFields(source).bytes ?? []);
  return Object.assign({}, ...pieces, bytes.length > 0 && { source: { bytes: joinBytes(bytes) } });
}

function toReasoning(pieces: Fields[]): Fields {
  const redacted = pieces.flatMap(({ redactedContent }) => redactedContent ?? []);
  if (redacted.length > 0) return { redactedContent: joinBytes(redacted) };
  const signature = joinField(pieces, 'signature');
  return { reasoningText: { text: joinField(pieces, 'text'), ...(signature && { signature }) } };
}

/** Base64 on the wire and bytes from the SDK, each of which expects its own form back. */
function joinBytes(pieces: unknown[]): unknown {
  if (pieces.length === 1) return pieces[0];
  if (typeof pieces[0] === 'string')
    return btoa(pieces.map((piece) => atob(asText(piece))).join(''));
  return Uint8Array.from(
    pieces.flatMap((piece) => Object.values(piece ?? {})),
    Number,
  );
}
