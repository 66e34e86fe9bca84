// What only some versions of @langchain/core have. An import of a missing export or subpath would
// fail before any code of ours could say what to do, so each is reached in a way that cannot.
// Tested on 0.3.30, 1.0.1, 1.1.16, 1.4.0 and 1.5.1, by checks/release/install.

import { invalidArgument } from '@agentrig/internal/arguments';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import * as messages from '@langchain/core/messages';
import type { ChatGenerationChunk } from '@langchain/core/outputs';

/** Under another name, or a bundler would refuse to read a member that the module lacks. */
const installed: Pick<typeof messages, 'AIMessage' | 'mergeUsageMetadata'> = messages;

/** Every binding calls this first. It throws if the application's LangChain is too old. */
export function requireLangChain(): void {
  // It came with version 1, as did the shapes of messages that we read.
  if (typeof installed.AIMessage.isInstance === 'function') return;
  throw invalidArgument(
    "agentrig's bindings for LangChain need @langchain/core 1.0.1 or later, and an older one is installed. Move to LangChain 1, or give your model's client agentrig's fetch, which works with any version.",
  );
}

export function totalUsage(parts: readonly messages.UsageMetadata[]): messages.UsageMetadata {
  return parts.reduce(installed.mergeUsageMetadata, installed.mergeUsageMetadata());
}

/**
 * Chunks as the events of LangChain's newer protocol. Its converter has a subpath that older
 * versions lack, but the base class applies it, in every version that asks a model for events.
 */
export function eventsOfChunks(
  chunks: AsyncGenerator<ChatGenerationChunk>,
): AsyncIterable<ChatModelStreamEvent> {
  const source = { _streamResponseChunks: () => chunks };
  return BaseChatModel.prototype._streamChatModelEvents.call(source, [], {});
}
