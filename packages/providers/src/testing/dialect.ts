import { isRecord } from '@agentrig/internal/unknown-values';
import type { Framing } from './framing.js';
import type { ScriptedRequest } from './script.js';
import type { Turn } from './turn.js';

/** The server's half of a wire format. */
export interface Dialect {
  readonly framing: Framing;
  whole(turn: Turn): object;
  stream(turn: Turn, body: ScriptedRequest['body']): Frame[];
  failure(error: ProviderError): { body: object; headers?: Record<string, string> };
  /** How a stream that has begun reports an overload. */
  readonly overloaded: Frame;
  toolResults(body: ScriptedRequest['body']): string[];
}

export interface ProviderError {
  readonly status: number;
  readonly message: string;
  readonly code: string | undefined;
}

/** One event of a stream. */
export interface Frame {
  /** The event's name, in formats that have one outside its data. */
  readonly name?: string;
  readonly data: object | string;
  /** Text, reasoning or a part of a tool call, as opposed to the events around them. */
  readonly isContent?: boolean;
}

/** A frame for formats that repeat an event's name as the `type` of its data. */
export function typedFrame(type: string, fields: object = {}, isContent = false): Frame {
  return { name: type, data: { type, ...fields }, isContent };
}

/** Splits text into chunks of about two tokens, never inside a surrogate pair. */
export function chunksOf(text: string): string[] {
  return text.match(/[\s\S]{1,8}/gu) ?? [];
}

export function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** A tool result as text, whether it was sent as a string, as text parts or as JSON. */
export function resultText(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return JSON.stringify(content) ?? '';
  return recordsIn(content)
    .map((part) => resultText(part.text ?? part.json))
    .join('');
}

/** Tool results in the formats that give each its own message. */
export function toolMessages({ messages }: ScriptedRequest['body']): string[] {
  return recordsIn(messages)
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => resultText(content));
}
