// Reads a model's reply, whole or streamed, in the shape in which each adapter stores it.

import { isRecord } from '@agentrig/internal/unknown-values';
import { generatedIn } from '@agentrig/providers/internal';
import { asText, withoutFiles } from './as-text.js';
import { type MessagePart, partsOf } from './message.js';

type Fields = Record<string, unknown>;

export function wholeReply(reply: unknown): MessagePart[] {
  if (!isRecord(reply)) return partsOf(reply);
  const isHttp = typeof reply.status === 'number' && 'headers' in reply;
  const body = isHttp ? reply.body : reply;
  const generated = generatedIn([body]) ?? reply.generations ?? reply.content ?? reply.output;
  if (generated !== undefined) return partsOf(generated);
  return body === undefined ? [] : [{ type: 'data', text: asText(body, { namesVectors: true }) }];
}

/** All that had come, also of a stream that was cut. */
export function streamedReply(chunks: readonly unknown[]): MessagePart[] {
  if (chunks.every((chunk) => typeof chunk === 'string')) return partsOf(chunks.join(''));
  const events = chunks.filter(isRecord);
  // The OpenAI Agents SDK ends a stream with the whole response.
  const done = events.findLast(({ type }) => type === 'response_done');
  if (done) return wholeReply(done.response);
  const pieces = new Pieces();
  for (const event of events) addEvent(event, pieces);
  const joined = pieces.parts();
  if (joined.length > 0) return joined;
  // The `fetch` adapter stores each frame, and a tape of the application's the provider's chunks.
  return partsOf(generatedIn(events.map((one) => ('kind' in one ? (one.body ?? one.event) : one))));
}

function addEvent(event: Fields, pieces: Pieces): void {
  const { type, id, delta, message } = event;
  if (typeof event.event === 'string') addLangChainEvent(event, pieces);
  else if (isRecord(message) && typeof event.text === 'string')
    addLangChainChunk(event, message, pieces);
  else if (type === 'text-delta' || type === 'output_text_delta') pieces.add('text', id, delta);
  else if (type === 'reasoning-delta') pieces.add('reasoning', id, delta);
  else if (type === 'tool-input-start') pieces.add('tool_call', id, '', event.toolName);
  else if (type === 'tool-input-delta') pieces.add('tool_call', id, delta);
  else if (type === 'tool-call') pieces.finish(event, 'tool_call', event.toolCallId);
  else if (type === 'tool-result' || type === 'file') pieces.finish(event);
}

function addLangChainChunk({ text }: Fields, message: Fields, pieces: Pieces): void {
  const { content, additional_kwargs, tool_call_chunks, tool_calls } = message;
  const parts = partsOf({ role: 'assistant', content: content || text, additional_kwargs });
  for (const part of parts) {
    if (part.type === 'text' || part.type === 'reasoning') pieces.add(part.type, 0, part.text);
  }
  for (const { index, id, args, name } of [tool_call_chunks].flat().filter(isRecord)) {
    pieces.add('tool_call', index ?? id, args, name);
  }
  for (const call of [tool_calls].flat().filter(isRecord)) {
    pieces.finish({ ...call, type: 'tool_call' });
  }
}

/** Each block has an index, whatever its type, and is sent whole when it is finished. */
function addLangChainEvent({ event, index, delta, content }: Fields, pieces: Pieces): void {
  if (event === 'content-block-finish') pieces.finish(content, 'text', index);
  else if (isRecord(delta)) pieces.add('text', index, delta.text ?? delta.reasoning ?? delta.args);
}

/** The parts of a reply as they grow, in the order in which they began. */
class Pieces {
  readonly #parts = new Map<string, MessagePart | MessagePart[]>();

  add(type: MessagePart['type'], id: unknown, piece: unknown, name?: unknown): void {
    const key = `${type} ${id}`;
    const before = this.#parts.get(key);
    if (Array.isArray(before)) return;
    this.#parts.set(key, {
      type,
      name: before?.name || (typeof name === 'string' ? name : undefined),
      text: `${before?.text ?? ''}${typeof piece === 'string' ? piece : ''}`,
    });
  }

  /** Takes a part that has come whole, in the place of its pieces if it had any. */
  finish(whole: unknown, type?: MessagePart['type'], id?: unknown): void {
    this.#parts.set(type ? `${type} ${id}` : String(this.#parts.size), partsOf(whole));
  }

  parts(): MessagePart[] {
    return [...this.#parts.values()]
      .flatMap((part) => (Array.isArray(part) ? part : tidy(part)))
      .filter(({ text, name }) => text || name);
  }
}

function tidy(part: MessagePart): MessagePart {
  return { ...part, text: part.type === 'tool_call' ? asText(part.text) : withoutFiles(part.text) };
}
