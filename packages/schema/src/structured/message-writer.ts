import { mustBe } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { MessageFormat } from './types.js';

type Writer<Message> = (role: 'assistant' | 'user', text: string) => Message;

const WRITERS: Readonly<Record<string, Writer<unknown>>> = {
  chat: (role, content) => ({ role, content }),
  gemini: (role, text) => ({ role: role === 'user' ? role : 'model', parts: [{ text }] }),
  bedrock: (role, text) => ({ role, content: [{ text }] }),
};

/** Writes text turns in the shape of the conversation that they join. */
export function messageWriter<Message>(
  messages: readonly Message[],
  format: MessageFormat<Message> = formatOf(messages),
): Writer<Message> {
  if (typeof format === 'function') return format;
  if (!Object.hasOwn(WRITERS, format)) {
    throw mustBe('messageFormat', "'chat', 'gemini', 'bedrock' or a function", format);
  }
  // Each SDK's message type admits a plain text turn of its own format.
  return WRITERS[format] as Writer<Message>;
}

function formatOf(messages: readonly unknown[]): 'chat' | 'gemini' | 'bedrock' {
  const hasContent = messages.some((message) => readProperty(message, 'content') !== undefined);
  if (!hasContent && messages.some((message) => readProperty(message, 'parts'))) return 'gemini';
  const blocks = messages.flatMap((message) => readProperty(message, 'content'));
  // Only Bedrock's content blocks have no `type`.
  return blocks.some((block) => isRecord(block) && !('type' in block)) ? 'bedrock' : 'chat';
}
