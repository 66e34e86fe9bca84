// Each request repeats the conversation so far. This finds what a request adds, so that what is
// shown grows with the conversation and not with its square.

import { isRecord } from '@agentrig/internal/unknown-values';
import { asText } from './as-text.js';
import { type ConversationMessage, type MessagePart, readMessage } from './message.js';

const SYSTEM_KEYS = [
  'system',
  'instructions',
  'systemInstructions',
  'systemInstruction',
  'system_instruction',
];
const MESSAGE_KEYS = ['messages', 'prompt', 'contents', 'input'];
/** A text that shares this much with the one before it is shown as its difference. */
const MIN_SHARED_LENGTH = 1000;
/** How much of the shared text stays on each side of the difference. */
const CONTEXT_LENGTH = 60;

/** What a request adds to those before it. */
export interface NewMessages {
  /** Without the model's earlier replies, which were shown as such. */
  readonly messages: readonly ConversationMessage[];
  /** How many of the request's messages are left out, because an earlier step has them. */
  readonly earlierMessages: number;
}

interface Known {
  readonly message: ConversationMessage;
  /** The most times that one request has held it. */
  times: number;
}

/** What the requests and replies of one attempt have held so far. */
export class History {
  readonly #decode: (message: unknown) => unknown;
  /** A packed recording's requests share their messages, so most are known by identity. */
  readonly #byIdentity = new Map<unknown, Known>();
  readonly #byContent = new Map<string, Known>();
  readonly #replied = new Set<string>();
  readonly #lastTexts = new Map<string, string>();

  /** `decode` is for requests that are given as they were stored. */
  constructor(decode: (message: unknown) => unknown) {
    this.#decode = decode;
  }

  addRequest(request: unknown): NewMessages {
    const all = this.#messagesIn(request).filter(({ message }) => message.parts.length > 0);
    const times = new Map<Known, number>();
    const isNew = all.map((known) => {
      const time = (times.get(known) ?? 0) + 1;
      times.set(known, time);
      return time > known.times;
    });
    for (const [known, time] of times) known.times = Math.max(known.times, time);
    // In a trimmed history, a second "Go on." may be the only one. It is new after a new reply.
    if (isNew.at(-2) && all.at(-2)?.message.role === 'assistant') isNew[all.length - 1] = true;
    const messages = all.flatMap(({ message }, index) =>
      isNew[index] ? this.#withoutRepeats(message) : [],
    );
    return { messages, earlierMessages: all.length - messages.length };
  }

  addReply(parts: readonly MessagePart[]): void {
    for (const part of parts) this.#replied.add(fingerprint(part));
  }

  #messagesIn(request: unknown): Known[] {
    const fields = isRecord(request) ? request : { messages: request };
    const under = (keys: readonly string[]): unknown[] => keys.flatMap((key) => fields[key] ?? []);
    const system = under(SYSTEM_KEYS).map((one) => this.#know(one, 'system'));
    const messages = under(MESSAGE_KEYS).map((one) => this.#know(one, 'user'));
    if (messages.length > 0 || !isRecord(request)) return [...system, ...messages];
    // Not a chat: an embedding, an image or a request of an unknown kind.
    return [this.#know(asText(this.#decode(request)), 'request')];
  }

  #know(given: unknown, defaultRole: string): Known {
    const same = this.#byIdentity.get(given);
    if (same) return same;
    const message = readMessage(this.#decode(given), defaultRole);
    const content = JSON.stringify(message);
    const known = this.#byContent.get(content) ?? { message, times: 0 };
    this.#byContent.set(content, known);
    if (typeof given === 'object') this.#byIdentity.set(given, known);
    return known;
  }

  #withoutRepeats({ role, parts: all }: ConversationMessage): ConversationMessage[] {
    const parts = all
      .filter((part) => role !== 'assistant' || !this.#replied.has(fingerprint(part)))
      .map((part, index) => {
        if (part.type !== 'text') return part;
        const place = `${index} ${role}`;
        const text = withoutShared(part.text, this.#lastTexts.get(place) ?? '');
        this.#lastTexts.set(place, part.text);
        return { ...part, text };
      });
    return parts.length > 0 ? [{ role, parts }] : [];
  }
}

/** A framework may send a call back with its arguments in another order. */
function fingerprint({ type, name, text }: MessagePart): string {
  const lines = type === 'tool_call' ? text.split(/,?\n/).sort() : text.trim();
  return JSON.stringify([type, name, lines]);
}

/** For a prompt that is one text, to which each step adds. */
function withoutShared(text: string, before: string): string {
  const most = Math.min(text.length, before.length);
  let start = 0;
  while (start < most && text[start] === before[start]) start++;
  let end = 0;
  while (end < most - start && text.at(-1 - end) === before.at(-1 - end)) end++;
  const [head = 0, tail = 0] = [start, end].map((shared) =>
    shared < MIN_SHARED_LENGTH ? 0 : shared - CONTEXT_LENGTH,
  );
  const note = (length: number): string => (length ? `[${length} characters as before]` : '');
  return `${note(head)}${text.slice(head, text.length - tail)}${note(tail)}`;
}
